"""What the store can refuse. No message holds an id or a key, so each is safe to log."""


class StoreError(Exception):
    pass


class NotFoundError(StoreError):
    def __init__(self, noun: str) -> None:
        super().__init__(f"There is no {noun} with this {noun}_id. Check the id; it may have been deleted.")


class WrongKeyError(StoreError):
    def __init__(self, noun: str) -> None:
        super().__init__(
            f"Deleting a {noun} takes the delete_key from its creation, in the header X-Delete-Key."
        )


class StoreFullError(StoreError):
    pass


class DiskFullError(StoreFullError):
    def __init__(self) -> None:
        super().__init__("The server's disk is full, so this was not stored. Try again once space is freed.")


class StoreUnavailableError(StoreError):
    pass
