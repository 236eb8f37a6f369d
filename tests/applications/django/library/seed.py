from django.contrib.auth.models import User

from library.models import Book

SERIES = ["Garden", "Harbour", "Lantern", "Mountain", "River"]


def seed(username, password):
    """Adds the administrator, and "Garden 01" to "River 24": a search for a series gives three pages."""
    User.objects.create_superuser(username, password=password)
    Book.objects.bulk_create(
        Book(
            title=f"{series} {volume:02}",
            genre=Book.Genre.values[volume % 3],
            year=1950 + volume,
            in_print=volume % 2 == 0,
        )
        for series in SERIES
        for volume in range(1, 25)
    )
