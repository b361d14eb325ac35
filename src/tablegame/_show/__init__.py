"""What a person is shown: sentences, offers, pictures, the board and the replay page."""
