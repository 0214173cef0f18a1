"""What the site, the pictures and the bulletin share: their data, wording and template engine."""
