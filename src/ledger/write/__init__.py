"""The one write: what is entered, who may enter it, its questions, and rulings."""
