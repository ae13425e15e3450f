"""The application's own reasons to say no."""


class RefusedError(Exception):
    """`key` is a message under `refusal` in the catalogues. Nothing was changed."""

    def __init__(self, key: str, /, **facts: object) -> None:
        super().__init__(key)
        self.key = key
        self.facts = facts
