"""One family of errors for everything that a user can get wrong.

A refusal becomes a problem document, a form message or an exit status. Anything else that is
raised is a bug.
"""

from typing import Any, ClassVar

from papayoo_league.i18n import N_, _


class Refusal(Exception):
    """The request was not carried out, and nothing changed.

    `code` is stable and never translated. `detail` says what is wrong and what to do, in the
    current language. `facts` are JSON values for programs; `hints` among them is a list of
    sentences to show below the detail.
    """

    status: ClassVar[int] = 422
    title: ClassVar[str] = N_("The request was refused")

    def __init__(self, code: str, detail: str, /, **facts: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.facts = facts

    @property
    def hints(self) -> list[str]:
        return list(self.facts.get("hints", ()))

    def as_problem(self) -> dict[str, Any]:
        """An RFC 9457 problem, with the facts as further keys."""
        own = {"status": self.status, "title": _(self.title), "code": self.code}
        return own | {"detail": self.detail} | self.facts | own


class Forbidden(Refusal):
    status = 403
    title = N_("Not allowed")


class NotFound(Refusal):
    status = 404
    title = N_("Not found")


class Conflict(Refusal):
    """The request is well formed, but does not fit the club's records as they stand."""

    status = 409
    title = N_("The request conflicts with the club's records")


class NeedsConfirmation(Conflict):
    """The request looks like a slip. `question` names the doubt, so it can be answered alone.

    `button` says what answering yes does.
    """

    title = N_("Confirmation needed")

    def __init__(
        self, question: str, detail: str, /, button: str | None = None, **facts: Any
    ) -> None:
        super().__init__("needs_confirmation", detail, question=question, **facts)
        self.question, self.button = question, button

    @property
    def meaning_of_yes(self) -> list[str]:
        """`button` as a sentence, for where there are none."""
        return [_("To confirm means: “{action}”.").format(action=self.button)] * bool(self.button)


class Unavailable(Refusal):
    """The database cannot be used at the moment."""

    status = 503
    title = N_("The database is unavailable")
