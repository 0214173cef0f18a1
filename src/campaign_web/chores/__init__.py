"""What the site does by itself: closing weeks, making backups, and telling the club."""
