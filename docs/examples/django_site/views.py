"""The site's own pages."""

from datetime import timedelta

from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db.models import Count, Q
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

import tablegame

from .games import store, tables
from .models import Result, count_new_results


@login_required
def home(request):
    """The user's games, newest first, and the ladder."""
    mine = tables.find(user=request.user.pk, newest_first=True, limit=20)
    count_new_results()
    ladder = Result.objects.values("user__username").annotate(
        games=Count("pk"), wins=Count("pk", filter=Q(won=True))
    )
    games = [described(table, request.user) for table in mine]
    return render(request, "home.html", {"games": games, "ladder": ladder.order_by("-wins")})


def described(table, user):
    """How a table stands for one of its players, and the last thing that they saw happen."""
    seat = [str(one.user) for one in table.seats].index(str(user.pk))  # a UUID comes back as text
    if table.outcome:
        state = "won" if seat in table.outcome.winners else "lost"
    else:
        state = "your turn" if seat in table.to_move else table.status
    last = store.narrate(table.id, seat, since=max(0, store.version(table.id) - 1))
    return {"table": table, "state": state, "last": "".join(last[-1:])}


@login_required
@require_POST
def play(request):
    """Join a table that waits, or else open one."""
    user, name = request.user.pk, request.user.get_username()
    for table in tables.find(status="open"):
        try:
            tables.join(table.id, user, name)
            return redirect(f"/games/table.html#{table.id}")
        except tablegame.UsageError:  # somebody else was quicker
            continue
    seats = [(user, name), None]
    table_id = tables.open("rami", seats=seats, clock=timedelta(days=3), take_backs=False)
    return redirect(f"/games/table.html#{table_id}")


@login_required
@require_POST
def delete_account(request):
    """`models.forget` does the rest."""
    request.user.delete()
    auth.logout(request)
    return redirect("/")


urlpatterns = [
    path("", home),
    path("log-in", LoginView.as_view()),
    path("play", play),
    path("delete-account", delete_account),
]
