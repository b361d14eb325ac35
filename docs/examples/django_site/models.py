"""Results for the ladder, and what goes when an account does."""

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import models, transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from .games import store


class Result(models.Model):
    """One user's result in one game. It is unique, so workers that race count a game once."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    game = models.CharField(max_length=64)
    won = models.BooleanField()
    position = models.BigIntegerField(db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["user", "game"], name="once"),)


def count_new_results():
    """Read the store's changes, from the last result that was counted."""
    position = Result.objects.aggregate(last=models.Max("position"))["last"] or 0
    while changes := store.changes(position):
        position = changes[-1].position
        results = [
            Result(user=user, game=end.game, won=seat in end.outcome.winners, position=end.position)
            for end in changes
            if end.outcome and not end.parent  # a fork isn't a game of its own
            for seat, user_id in enumerate(end.users)
            for user in get_user_model().objects.filter(pk=user_id)
        ]
        with transaction.atomic():
            Result.objects.bulk_create(results, ignore_conflicts=True)


@receiver(pre_delete, sender=settings.AUTH_USER_MODEL)
def forget(instance, **_):
    """However an account is deleted, its id and names leave the store. The games stay whole."""
    store.forget(instance.pk)
