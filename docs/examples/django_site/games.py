"""The process's one store."""

from django.conf import settings

import tablegame

store = tablegame.open_store(settings.STORE)
tables = tablegame.Tables(store)
