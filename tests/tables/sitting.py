"""People for tests to seat."""

ANNE, BRUNO, CHLOE, DAAN = PEOPLE = [("anne", "Anne"), (7, "Bruno"), ("7", "Chloé"), ("d", "Daan")]


def move(tables, store, table_id, seat=None):
    """Whoever is to move makes their first legal move."""
    game = store.load(table_id)
    seat = game.to_move[0] if seat is None else seat
    return tables.play(table_id, tables.get(table_id).seats[seat].user, game.legal_moves(seat)[0])


def of_seats(tables, table_id, what):
    return [getattr(seat, what) for seat in tables.get(table_id).seats]
