from django.db import models


class Book(models.Model):
    class Genre(models.TextChoices):
        HISTORY = "history"
        NOVEL = "novel"
        POETRY = "poetry"

    title = models.CharField(max_length=100, unique=True)
    genre = models.CharField(max_length=10, choices=Genre)
    year = models.PositiveIntegerField()
    in_print = models.BooleanField(default=True)
    acquired = models.DateField(null=True, blank=True)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ("title",)

    def __str__(self):
        return self.title
