"""What an agent can ask of a shop. Each class is at once an MCP tool, an HTTP route and a call of the client.

Its docstring and its fields' descriptions are what a model reads. `pipeline/tools/` holds what each one does.
"""

from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_snake

from countersign.client.results import Drafted, Forecast, Found, Mandates, Planned, Receipt, Receipts, Verified
from countersign.domain.errors import CountersignError
from countersign.domain.text import one_line

ROUTE = "/api/agent"
LIST_MAX = 200

Result = TypeVar("Result", bound=BaseModel, covariant=True)


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it is blank")
    return text


_LINE = AfterValidator(lambda text: one_line(text, 320))
Text = Annotated[str, Field(max_length=320), _LINE]
Name = Annotated[str, Field(min_length=1, max_length=320), _LINE, AfterValidator(_not_blank)]
Amount = Annotated[str, Field(max_length=30, description='A plain decimal in the shop\'s currency, such as "24.00".')]
Payee = Annotated[Name, Field(description="A PayPal address, or the id of a supplier that your mandates cover.")]
_ITEM = (
    "If the payee has a price list, name one line of it, as in `2 x G-1`: its category there is the one that counts."
)


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, use_attribute_docstrings=True)

    @classmethod
    def read(cls, given: object) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, e['loc'])) or 'arguments'}: {e['msg']}." for e in error.errors()[:5]]
            raise CountersignError(one_line(" ".join([*faults, "Nothing was done."]), 600)) from None


class Operation(Arguments, Generic[Result]):
    reads_only: ClassVar[bool] = False

    @classmethod
    def tool_name(cls) -> str:
        return to_snake(cls.__name__)

    @classmethod
    def result_type(cls) -> type[Result]:
        generic = next(base for base in cls.__mro__ if vars(base).get("__pydantic_generic_metadata__", {}).get("args"))
        result: type[Result] = vars(generic)["__pydantic_generic_metadata__"]["args"][0]
        return result


class Spending(Operation[Receipt]):
    key: str = Field(min_length=1, max_length=200)
    """Your own unique name for this payment. A repeat with the same key pays nothing and returns the first receipt,
    so after a timeout or an error send the same key again. To ask anew after a refusal, use a new key."""
    mandate_id: Text = ""
    """Leave it out to use whichever of your mandates fits."""
    currency: str | None = Field(None, pattern="^[A-Za-z]{3}$")
    """Leave it out for the shop's."""
    amount: Amount | None = None


class PayInvoice(Spending):
    """Pay one of the shop's open supplier invoices, in full, to the payee on record."""

    invoice_id: Name
    amount: Amount | None = None
    """The amount that you expect. The payment is refused if the invoice is for another."""
    payee: Payee | None = None
    """The payee that you expect. The payment is refused if another is on record."""


class RefundOrder(Spending):
    """Refund a customer's order, to the original payment."""

    order_id: Name
    amount: Amount | None = None
    """Leave it out for all that is left."""


class Purchase(Spending):
    """Buy something through PayPal: what `plan_purchase` planned, or else give payee, amount and item.

    If the receipt has an approval_url, pass it to the shop's owner, and follow the purchase with `get_receipt`.
    """

    plan_id: Text = ""
    amount: Amount | None = None
    """What the seller asks now. Above the plan's price, the purchase is refused."""
    payee: Payee | None = None
    """Whom the seller wants paid now. If it is not the plan's payee, the purchase is refused."""
    item: Text = Field("", description=_ITEM)
    category: Text = ""


class PlanPurchase(Operation[Planned]):
    """Fix the payee and price of a purchase, and learn what the guard would say. It pays and reserves nothing."""

    payee: Payee
    amount: Amount
    item: Name = Field(description=_ITEM)
    category: Text = ""


class CheckAhead(Operation[Forecast]):
    """Learn what the guard would say to a call of pay_invoice, refund_order or purchase. It changes nothing."""

    reads_only = True
    tool: Literal["pay_invoice", "refund_order", "purchase"]
    arguments: dict[str, Any]


class MandateStatus(Operation[Mandates]):
    """List your mandates: what each allows, whom it may pay, and how much is left."""

    reads_only = True
    mandate_id: Text = ""


class Search(Operation[Found]):
    """Find the open invoices and the suppliers that your mandates cover, or an order by its exact number."""

    reads_only = True
    query: Text = ""
    """Part of an invoice's number or of a supplier's name. Leave it out for all."""


class Terms(Arguments):
    """A mandate as a person or an agent words it."""

    actions: list[Literal["payout", "refund", "purchase"]] = Field(min_length=1, max_length=LIST_MAX)
    """A payout pays an invoice."""
    each: Amount
    """The most for one payment."""
    total: Amount
    """The most in all."""
    payees: list[Payee] = Field([], max_length=LIST_MAX)
    """Who may be paid by a payout or a purchase."""
    categories: list[Name] = Field([], max_length=LIST_MAX)
    """What may be purchased. Leave it out for anything."""
    starts: Text = ""
    """An ISO date or time. Leave it out for now."""
    ends: Text = ""
    """An ISO time, or the date of the last day. Leave it out for 30 days after the start."""
    period: Literal["week", "month"] | None = None
    budget: Amount | None = None
    """The most in each period."""
    purpose: Text = ""


class DraftMandate(Terms, Operation[Drafted]):
    """Ask the shop's owner for a mandate. A draft gives no authority until she signs it."""


class GetReceipt(Operation[Receipt]):
    """Where one of your payments stands now. A purchase that has been approved at PayPal goes on from here."""

    receipt_id: Name
    signed: bool = False
    """Also return the signed bundle, which anyone can check."""


class ListReceipts(Operation[Receipts]):
    """Your latest payments and refusals, newest first."""

    reads_only = True
    most: int = Field(20, ge=1, le=LIST_MAX)


class VerifyReceipt(Operation[Verified]):
    """Check one of your receipts with the standalone verifier: signatures, ledger proofs, mandate and verdict."""

    reads_only = True
    receipt_id: Name
