"""Whether a person would see an element's text. Where that depends on the mail program, the answer is no."""

import re
from collections import ChainMap
from collections.abc import Mapping
from typing import Any, NamedTuple

import tinycss2
from tinycss2.color4 import parse_color

from countersign.mail.styles import Style, Value, significant

FONT_PIXELS_MIN = 6.0
OPACITY_MIN = 0.15
CONTRAST_MIN = 1.3  # WCAG's ratio: 1 for equal colours, 21 for black on white, 1.6 for the light grey of a footer.

Colour = tuple[float, float, float, float]
Attributes = Mapping[str, str | None]

_UNSHOWN_TAGS = {
    "head", "title", "script", "noscript", "template", "noembed", "noframes", "iframe", "object", "video", "audio",
    "canvas", "datalist", "desc", "metadata", "defs", "symbol", "rp", "meter", "progress", "bdo", "s", "del", "strike",
    "select",
}  # fmt: skip
# These can bend text out of sight in more ways than can be worked out, and nobody writes a letter with them.
_EFFECTS = (
    "clip", "clip-path", "-webkit-clip-path", "mask", "mask-image", "-webkit-mask", "-webkit-mask-image", "transform",
    "-webkit-transform", "scale", "translate", "rotate", "filter", "mix-blend-mode", "-webkit-text-security",
)  # fmt: skip
_NO_EFFECT = frozenset({"none", "auto", "normal", "initial", "inherit", "unset", "revert"})
_HIDING_KEYWORDS = {
    "display": {"none", "table-column", "table-column-group"},
    "content-visibility": {"hidden"},
    "mso-hide": {"all"},
    "unicode-bidi": {"bidi-override", "isolate-override"},
    "text-decoration": {"line-through"},
    "text-decoration-line": {"line-through"},
}
_SIZES = ("width", "height", "max-width", "max-height")
_OFFSET = re.compile(r"(?:(?:margin|padding)-)?(?:left|top|right|bottom)|margin|padding|inset|text-indent")
_BARE_HEX = re.compile(r"^(?=[0-9a-fA-F]{6}$)")
_PIXELS = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "q": 0.95, "rem": 16, "vw": 10, "vh": 10}
_SCREEN_PIXELS = 1_000
_OFF_SCREEN_PIXELS = -100
_CLIPPED_PIXELS = 5
_NO_VARIABLES: ChainMap[str, Value] = ChainMap()


class Look(NamedTuple):
    """What an element hands down to its text and its children."""

    gone: bool = False
    """Nothing inside can be shown again."""
    invisible: bool = False
    flat: bool = False
    font_pixels: float = 16.0
    opacity: float = 1.0
    colour: Colour = (0, 0, 0, 1)
    link_colour: Colour | None = None
    background: Colour = (1, 1, 1, 1)
    variables: ChainMap[str, Value] = _NO_VARIABLES

    @property
    def hidden(self) -> bool:
        if self.gone or self.invisible or self.flat or self.font_pixels < FONT_PIXELS_MIN or self.opacity < OPACITY_MIN:
            return True
        ink = _over((*self.colour[:3], self.colour[3] * self.opacity), self.background)
        dark, light = sorted((_luminance(ink), _luminance(self.background)))
        return (light + 0.05) / (dark + 0.05) < CONTRAST_MIN


def look_of(tag: str, attributes: Attributes, style: Style, parent: Look) -> Look:
    closed = "hidden" in attributes or "popover" in attributes or (tag == "dialog" and "open" not in attributes)
    if parent.gone or closed or tag in _UNSHOWN_TAGS:
        return Look(gone=True)
    if tag in ("small", "sub", "sup"):
        parent = parent._replace(font_pixels=parent.font_pixels / 1.2)
    elif tag == "body" and (link := attributes.get("link")):
        parent = parent._replace(link_colour=_colour(_value_of(link), parent.colour))
    elif tag == "a" and "href" in attributes and parent.link_colour:
        parent = parent._replace(colour=parent.link_colour)
    style = _from_attributes(tag, attributes) | style
    if not style:
        return parent
    own_variables = {name: value for name, value in style.items() if name.startswith("--")}
    variables = parent.variables.new_child(own_variables) if own_variables else parent.variables
    style = {name: _resolved(value, variables) for name, value in style.items()}
    font_pixels = _font_pixels(style, parent.font_pixels)
    colour = _colour(style.get("fill", []), parent.colour) or _colour(style.get("color", []), parent.colour)
    colour = colour or parent.colour
    background = _colour(style.get("background", []) + style.get("background-image", []), colour)
    visibility = _keywords(style, "visibility") & {"visible", "hidden", "collapse"}
    line_height = _lengths(style, "line-height", font_pixels)
    return Look(
        gone=_is_removed(style) or _is_out_of_sight(tag, style, font_pixels),
        invisible=visibility != {"visible"} if visibility else parent.invisible,
        flat=line_height == [0] if "line-height" in style else parent.flat,
        font_pixels=font_pixels,
        opacity=parent.opacity * _fraction(style, "opacity"),
        colour=colour,
        link_colour=parent.link_colour,
        background=_over(background, parent.background) if background else parent.background,
        variables=variables,
    )


def _from_attributes(tag: str, attributes: Attributes) -> Style:
    """The older way to say what CSS says."""
    said = {"background": attributes.get("bgcolor")}
    if tag in ("font", "body"):
        said["color"] = attributes.get("color") or attributes.get("text")
    elif tag in ("svg", "g", "text", "tspan"):
        said |= {name: attributes.get(name) for name in ("display", "visibility", "opacity", "fill", "font-size")}
    return {name: _value_of(value) for name, value in said.items() if value}


def _value_of(attribute: str) -> Value:
    return [tinycss2.parse_one_component_value(_BARE_HEX.sub("#", attribute.strip()[:40]))]


def _resolved(value: Value, variables: Mapping[str, Value]) -> Value:
    """With var() filled in. One that leads to another is left, and counts as unknown."""
    if len(value) != 1 or value[0].type != "function" or value[0].lower_name != "var":
        return value
    arguments = significant(value[0].arguments)
    name = getattr(arguments[0], "lower_value", "") if arguments else ""
    return variables.get(name, arguments[2:])


def _keywords(style: Style, name: str) -> set[str]:
    return {token.lower_value for token in style.get(name, ()) if token.type == "ident"}


def _is_computed(style: Style, name: str) -> bool:
    return any(token.type == "function" for token in style.get(name, ()))


def _is_removed(style: Style) -> bool:
    return (
        any(words & _keywords(style, name) for name, words in _HIDING_KEYWORDS.items() if name in style)
        or any(style.get(name) and not _keywords(style, name) & _NO_EFFECT for name in _EFFECTS)
        or any(_is_computed(style, name) for name in ("display", "visibility", "opacity", "font-size"))
        or (_is_computed(style, "color") and _colour(style["color"], Look().colour) is None)
        or any(index < 0 for index in _lengths(style, "z-index", 0))
    )


def _is_out_of_sight(tag: str, style: Style, font_pixels: float) -> bool:
    overflow = _keywords(style, "overflow") | _keywords(style, "overflow-x") | _keywords(style, "overflow-y")
    sizes = [size for name in _SIZES for size in _lengths(style, name, font_pixels)]
    may_be_tiny = any(size < _CLIPPED_PIXELS for size in sizes) or any(_is_computed(style, name) for name in _SIZES)
    if overflow - {"visible"} and may_be_tiny:
        return True
    if any(spacing < -font_pixels / 4 for spacing in _lengths(style, "letter-spacing", font_pixels)):
        return True
    if 0 in sizes and tag not in ("table", "tr", "td", "th"):  # A table grows to fit its text.
        return True
    return any(
        _is_computed(style, name)
        or any(not _OFF_SCREEN_PIXELS < offset < _SCREEN_PIXELS for offset in _lengths(style, name, font_pixels))
        for name in filter(_OFFSET.fullmatch, style)
    )


def _lengths(style: Style, name: str, font_pixels: float) -> list[float]:
    lengths = (_pixels(token, font_pixels, _SCREEN_PIXELS) for token in style.get(name, ()))
    return [length for length in lengths if length is not None]


def _pixels(token: Any, font_pixels: float, whole: float) -> float | None:
    if token.type not in ("number", "percentage", "dimension"):
        return None
    number = float(token.representation)
    if token.type == "dimension":
        return number * _PIXELS.get(token.lower_unit, font_pixels)
    return number * whole / 100 if token.type == "percentage" else number


def _font_pixels(style: Style, inherited: float) -> float:
    # In the `font` shorthand a weight, which is a bare number, may come before the size.
    tokens = (token for token in style.get("font-size", ()) if token.type != "number" or token.value < 100)
    sizes = (_pixels(token, inherited, inherited) for token in tokens)
    size = next((size for size in sizes if size is not None), None)
    if size is None:
        keywords = _keywords(style, "font-size")
        absolute = keywords & {"x-small", "small", "medium", "large", "x-large", "initial"}
        size = 16.0 if absolute else inherited / 1.2 if "smaller" in keywords else inherited
    return size * _fraction(style, "zoom")


def _fraction(style: Style, name: str) -> float:
    fraction = _pixels(style[name][0], 1, 1) if style.get(name) else None
    return 1.0 if fraction is None else _clamped(fraction)


def _colour(value: Value, current: Colour) -> Colour | None:
    """The first colour in a value, or in a gradient there."""
    for token in value:
        try:
            parsed = parse_color(_BARE_HEX.sub("#", token.value) if token.type == "ident" else token)
            if parsed == "currentcolor":
                return current
            if parsed is not None:
                red, green, blue = (_clamped(part or 0) for part in parsed.to("srgb").coordinates)
                return red, green, blue, parsed.alpha
        except (NotImplementedError, ArithmeticError, ValueError):
            return _lightness(token)
        if token.type == "function" and (inner := _colour(token.arguments, current)):
            return inner
    return None


def _lightness(token: Any) -> Colour:
    """The grey that a colour such as oklch(98% 0 0) is as light as. The library has no conversion for those."""
    first = significant(token.arguments)[0]
    level = _clamped((_pixels(first, 1, 1) or 0) / (100 if first.type == "number" and first.value > 1 else 1))
    return level, level, level, 1


def _clamped(fraction: float) -> float:
    return min(1.0, max(0.0, fraction))


def _over(top: Colour, below: Colour) -> Colour:
    red, green, blue = (top[part] * top[3] + below[part] * (1 - top[3]) for part in range(3))
    return red, green, blue, 1


def _luminance(colour: Colour) -> float:
    return float(0.2126 * colour[0] ** 2.2 + 0.7152 * colour[1] ** 2.2 + 0.0722 * colour[2] ** 2.2)
