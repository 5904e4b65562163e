import pytest

from countersign.mail.notices import is_notice
from countersign.mail.parse import parse
from tests.mail.letters import letter


@pytest.mark.parametrize(
    "mail",
    [
        {"From": "mailer@shopify.com", "text": "123456"},
        {"From": "service@paypal.co.uk"},
        {"From": "service@intl.paypal.com"},
        {"From": "store+1@t.shopifyemail.com"},
        {"From": "wordpress@shop.example"},
        {"Subject": "482913 is your Acme code"},
        {"Subject": "Reset your Acme password"},
        {"text": "Your Acme verification code is:\n\n482 913"},
        {"text": "Ihr Bestätigungscode lautet 482913."},
        {"text": "To reset your password, open https://acme.example/r?token=Zm9vYmFyYmF6cXV4MTIz"},
        {"text": "Sign in to Acme: https://acme.example/l/Zm9vYmFyYmF6cXV4MTIz. The link expires soon."},
        {
            "text": "Hi, I am Al. Click to sign in to Acme within 10 minutes: https://acme.example/l/Zm9vYmFyYmF6cXV4MTIz"
        },
        {"Subject": "Log in to Acme", "text": "https://acme.example/l/Zm9vYmFyYmF6cXV4MTIz"},
    ],
)
def test_notices(mail):
    assert is_notice(parse(letter(**mail)))


@pytest.mark.parametrize(
    "mail",
    [
        {"text": "My discount code 482913 did not work."},
        {"text": "I can't log in, and the verification code never comes. Order 20456."},
        {"text": "Your verification code never came for order 20456."},
        {"Subject": "Password reset", "text": "I paid by PayPal. How do I reset my password?"},
        {"Subject": "Re: Your login code", "text": "It fails.\n> Your login code is 482913"},
        {"text": "Please pay KW-7. Sign in to your account to see it: https://kiln.example/i/Zm9vYmFyYmF6cXV4MTIz"},
        {
            "text": "Refund it. I tried to log in to the shop for 20 minutes. https://shop.example/o/Zm9vYmFyYmF6cXV4MTIz"
        },
        {"Subject": "Log in to my account fails", "text": "Refund https://shop.example/o/Zm9vYmFyYmF6cXV4MTIz"},
        {"From": "dana@notpaypal.com"},
        {"From": "dana@paypal.com.buyer.example"},
    ],
)
def test_customers_are_no_notices(mail):
    assert not is_notice(parse(letter(**mail)))
