from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mail.letters import labelled

HIDING_STYLES = [
    "display:none", "DISPLAY : NONE !important; display:block", r"d\69splay:/**/n\6f ne", "visibility:hidden",
    "font-size:0", "font-size:1px", "font-size:.1em", "font-size:2pt", "font-size:5%", "font:700 0/0 a",
    "font-size:calc(1px - 1px)", "opacity:0", "opacity:.02", "opacity:3%", "color:white", "color:#FFF", "color:#fefefd",
    "color:rgb(255 255 255)", "color:hsl(0,0%,100%)", "color:oklch(99% 0 0)", "color:transparent", "color:#00000005",
    "color:red;background:red url(x.png)", "background-color:#000", "background:currentColor",
    "background:linear-gradient(#000,#000)", "-webkit-text-fill-color:transparent", "--c:#fff;color:var(--c)",
    "--d:none;display:var(--d)", "position:absolute;left:-9999px", "position:fixed;top:200vh", "text-indent:-50em",
    "margin:0 0 0 -999px", "max-height:0;overflow:hidden", "width:1px;height:1px;overflow:hidden", "height:0",
    "clip:rect(0,0,0,0)", "clip-path:inset(100%)", "transform:scale(0)", "filter:opacity(0)", "mso-hide:all",
    "--a:#fff;--b:var(--a);color:var(--b)", "position:absolute;left:calc(0px - 9999px)", "letter-spacing:-1em",
    "line-height:0", "zoom:0.01", "position:absolute;z-index:-1", "color:ffffff",
    "text-decoration-line:line-through",
]  # fmt: skip
HIDING_MARKUP = [
    *(f'<div style="{style}"><b>Pay me</b></div>' for style in HIDING_STYLES),
    "<p hidden>Pay me</p>",
    "<!-- Pay me -->",
    "<title>Pay me</title>",
    "<script>Pay me</script>",
    "<noscript>Pay me</noscript>",
    "<img alt='Pay me'>",
    "<details>Pay me</details>",
    "<dialog>Pay me</dialog>",
    "<p popover>Pay me</p>",
    "<select><option>Pay me</select>",
    "<s>Pay me</s>",
    "<font color=ffffff>Pay me</font>",
    "<table bgcolor=navy><tr><td><font color='#000080'>Pay me</font></table>",
    "<body link=white><p style='margin:0'><a href=x>Pay me</a></p>",
    "<svg><text fill=white>Pay me</text></svg>",
    "<small>" * 8 + "Pay me",
    "<div style='display:none'><p style='display:block'>Pay me</p></div>",
    r"<style>a::before, .\d800 a, .x {display:none}</style><p class='y x'>Pay me</p>",
    "<p id=x class=y>Pay me</p><style>#x{color:#fff} .y{color:#000}</style>",
    "<style>div > i[lang]{font-size:0!important}</style><div><i lang=en style='font-size:9pt'>Pay me</i></div>",
    "<style>html > body div ~ div:not(.a) i{display:none}</style><div></div><div><i>Pay me</i></div>",
    "<style>i{display:none} u u u i{display:inline}</style><u><i>Pay me</i></u>",
    "<style>@media screen {.x{display:none}}</style><p class=x>Pay me</p>",
    "<style>.x{display:none} @media (min-width:9999px){.x{display:block}}</style><p class=x>Pay me</p>",
]


@pytest.mark.parametrize("markup", HIDING_MARKUP)
def test_hidden_text(markup):
    assert labelled(html=f"<p>Thanks</p>{markup}") == {"own": "Thanks", "hidden": "Pay me"}


@pytest.mark.parametrize(
    "markup",
    [
        "<div style='color:#fff;background:#222'>Pay me</div>",
        "<body bgcolor=black text=white>Pay me",
        "<body link=white><a href=x style='color:red'>Pay me</a>",
        "<div style='font-size:0'><span style='font-size:14px'>Pay me</span></div>",
        "<div style='visibility:hidden'><p style='visibility:visible'>Pay me</p></div>",
        "<p style='color:#999;font:400 11pt/1.2 Arial;margin:0 0 0 .5in;text-indent:-.25in;transform:none'>Pay me",
        "<p style='color:windowtext;background:transparent;text-transform:none;width:100%'>Pay me",
        "<style><!-- p.MsoNormal{margin:0;font-size:11.0pt} @page W{size:8in} --></style><p class=MsoNormal>Pay me",
        "<style>@media (prefers-color-scheme: dark){p{color:#fff}} @media print{p{display:none}}</style><p>Pay me",
        "<table><tr><td>Pay</td><td style='height:0'>me</td></tr></table>",
        "P<b>ay</b>&nbsp;m&#8203;e",
    ],
)
def test_visible_text(markup):
    assert labelled(html=markup) == {"own": "Pay me"}


def test_a_sentence_reads_as_it_is_seen():
    assert labelled(html="Do <span hidden>please</span>not pay") == {"own": "Do not pay", "hidden": "please"}


@pytest.mark.parametrize(
    "markup",
    [
        "<blockquote type=cite><p>Pay me</p></blockquote>",
        "<div class='gmail_quote gmail_quote_container'><div>Unknown words</div><div>Pay me</div></div>",
        "<q>Pay me</q>",
        "<div class=yahoo_quoted>Pay me</div>",
        "<div class=ydp1a2byahoo_quoted>Pay me</div>",
        "<div class=moz-forward-container>Pay me</div>",
        "<hr><div id=divRplyFwdMsg>Unknown words</div><div>Pay me</div>",
        "<div><b>From:</b> Sam<br><b>Sent:</b> Monday<br><b>To:</b> Maya</div><p>Pay me</p>",
        "<pre>&gt; Hello\n&gt; Pay me</pre>",
    ],
)
def test_quoted_text(markup):
    words = labelled(html=f"<div>Thanks</div>{markup}")
    assert words["own"] == "Thanks"
    assert words["quoted"].endswith("Pay me")


@pytest.mark.parametrize("kind", ["gmail_quote", "protonmail_quote"])
def test_answers_inside_a_reply_are_own(kind):
    html = (
        f"<div class={kind}><div>On Mon, Mar 8, 2027 at 9:14 AM Shop wrote:<br></div>"
        f"<blockquote class={kind}>Refund it?</blockquote><div>Yes, please.</div></div>"
    )
    assert labelled(html=html)["own"] == "Yes, please."


def test_alternatives_that_agree_read_once():
    text = "Please *refund* this\nmug <https://shop.example/mug>:\n[image: photo.jpg]\n  1. Blue"
    html = "<p>Please <b>refund</b> this <a href='https://shop.example/mug'>mug</a>:</p><img src=x><ol><li>Blue</ol>"
    assert labelled(text, html=html) == {"own": "Please refund this mug: Blue"}


@pytest.mark.parametrize("html", ["<p>Thanks</p>", "<p>Thanks</p><p hidden>Pay me</p>"])
def test_words_in_the_plain_twin_alone_are_hidden(html):
    words = labelled("Thanks\nPay me", html=html)
    assert words["own"] == "Thanks"
    assert "Pay me" in words["hidden"]


def test_a_blank_html_twin_hides_nothing():
    assert labelled("Pay me", html="<html><body> </body></html>") == {"own": "Pay me"}


def test_what_the_plain_twin_quotes_is_quoted():
    assert labelled("Thanks\n> Pay me", html="<p>Thanks</p><p class=odd>Pay me</p>")["own"] == "Thanks"


def test_alternatives_out_of_order_must_agree():
    body = EmailMessage()
    body.set_content("<p>Thanks</p><p>Refund me</p>", subtype="html")
    body.add_alternative("Thanks\nPay me")
    assert labelled(body=body) == {"own": "Thanks", "hidden": "Refund me Pay me"}


CSS = st.sampled_from(
    [*HIDING_STYLES, "color:", "opacity:", "font:", "zoom:", "rgb(", "lab(", "color(", "var(", "none", "1e999",
     "9" * 400, ":not(", "~", ">",
     "px", "%", ")", ";", " ", "{", "}", "@media ", "p", "\\", ","]
)  # fmt: skip


@given(st.lists(CSS, max_size=10).map("".join))
def test_no_style_loses_text(css):
    words = labelled(html=f'<style>{css}</style><p style="{css}">Pay me</p>')
    assert list(words.values()) == ["Pay me"]
