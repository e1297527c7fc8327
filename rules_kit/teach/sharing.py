"""Sharing a position, a game or a lesson as a link. Only the live site has pages that can open one."""

from collections.abc import Iterator

from .view import Context, Control, button


def address(context: Context, page: str, tail: str) -> str:
    return f"{context.site}{page}#{tail}"


def controls(
    context: Context, link: str, offer: str = "Share as a link", note: str = ""
) -> Iterator[Control]:
    """The button that asks for a link, and then that `link`, with the means to copy it and send it."""
    if context.site:
        yield button("share", offer)
    if link:
        yield Control(
            "link", "text", f"Copy this link. {note}" if note else "Copy this link", link, style="share"
        )
