"""The campaign as a picture: its map, or else bars of influence or of the standings."""

from projections.report.pictures.bars import Bars
from projections.report.pictures.land import LandMap
from projections.report.report_data import ReportData
from rules.territory import MapCampaign

Picture = LandMap | Bars


def picture_of(data: ReportData) -> Picture:
    campaign = data.replay.campaign
    if isinstance(campaign, MapCampaign) and campaign.drawing and campaign.territories:
        return LandMap(campaign, data)
    return Bars(data)
