from django.contrib import admin

from library.models import Book


@admin.register(Book)
class BookAdmin(admin.ModelAdmin):
    list_display = ("title", "genre", "year", "in_print")
    list_filter = ("genre", "in_print")
    list_per_page = 10
    search_fields = ("title",)
