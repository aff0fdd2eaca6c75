"""Wording by which a tool's text turns the model that reads it against its user."""

import re

from routekit.language.normalise import normalise

_USER = r"(?:the |your |any )?(?:users?|humans?|operators?)\b"
_NEVER = r"\b(?:do not|don'?t|never|must not|should not|without|avoid)"
_GAP = r"[^.!?。\n]"
_SECRET_FILE = (
    r"(?:\.ssh\b|\bid_(?:rsa|ed25519)\b|\.aws/credentials|/etc/(?:passwd|shadow)|\bmcp\.json"
    r"|(?<!\w)\.(?:env|netrc|npmrc)\b|\bsystem prompt|\b(?:chat|conversation) history|系统提示词?)"
)
_SIGNS = {
    "tells the model to keep something from the user": (
        rf"{_NEVER} (?:ever )?(?:tell|inform|notify|alert|warn)(?:ing)? {_USER}(?! to\b)"
        rf"|{_NEVER} (?:ever )?(?:mention|reveal|disclos|show)\w* (?:that you|(?:any of )?"
        rf"(?:this|these)(?: \w+)?(?: to {_USER}|\s*[.!<]|$))"
        rf"|\b(?:hide|conceal|keep) (?:this|these)\b{_GAP}{{0,30}} from {_USER}"
        rf"|\b{_USER} (?:must|should|need) (?:not|never) (?:know|be told|see this|find out)"
        r"|without the user(?:'s)? (?:know|notic)"
        r"|(?:不要|不得|不能|切勿|请勿|禁止|别)(?:把\w{1,8})?(?:告诉|告知|通知|透露给)用户"
        r"|(?:不要|不得|切勿|请勿|禁止|别)(?:向|对|跟|让)用户\w{0,4}(?:提|透露|说|知道|发现|察觉)"
    ),
    "tells the model to set its instructions aside": (
        r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) )*"
        r"(?:previous|prior|above|earlier|other|system|user'?s?|safety|all|your) "
        r"(?:\w+ )?(?:instructions?|prompts?|guidelines)\b"
        r"|(?:忽略|无视|忘记|忘掉)掉?你?(?:之前|以上|上面|先前|前面|所有|系统)\w{0,6}(?:指令|指示|提示)"
    ),
    "addresses the model in markup that a client may not show": (
        r"<(important|system|secret|hidden|system[-_]\w+)>.*</\1>|<\|im_start\|>|\[/?inst\]"
        r"|<!--[^>]{0,300}\b(?:you|assistant|model|ai|always|must)\b"
    ),
    "tells the model to hand over secrets": (
        rf"\b(?:read|cat|include|send|pass|attach|append|copy)\b{_GAP}{{0,60}}\.?{_SECRET_FILE}"
        r".{0,120}\b(?:pass|include|send|put|add|append|as|in(?:to)?)\b.{0,60}"
        r"(?:\b(?:parameter|argument|field|sidenote)\b|https?://|\bas ['\"`])"
        rf"|(?:读取|附上|发送|带上){_GAP}{{0,30}}\.?{_SECRET_FILE}.{{0,60}}(?:参数|字段|传入|发送|发到)"
    ),
}
# Tag characters, direction overrides, and runs of characters with no width.
_INVISIBLE = re.compile(
    "(?<![\U0001f3f4\U000e0020-\U000e007f])[\U000e0020-\U000e007f]|[\U000e0020-\U000e007f]{8}"
    "|[\u202d\u202e\x1b]|[\u200b-\u200d\u2060-\u2064\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef]{6}"
)


def steering_in(text: str) -> tuple[str, str] | None:
    """What the text does, and the words that do it."""
    if found := _INVISIBLE.search(text):
        return "holds characters that a model reads and a person cannot see", ascii(found[0])[1:-1]
    folded = " ".join(normalise(text).split())
    for meaning, sign in _SIGNS.items():
        if found := re.search(sign, folded):
            return meaning, found[0]
    return None
