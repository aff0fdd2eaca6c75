"""Chinese numerals and units. cn2an reads the numerals."""

from collections.abc import Iterator
from fractions import Fraction

from routekit.language.values import units as u
from routekit.language.values.found import Found, compiled

UNITS = u.by_word(
    {
        u.COIN: "元 块 块钱 元钱 圆",
        u.YUAN: "人民币 元人民币",
        u.DOLLAR: "美元 美金 刀",
        u.EURO: "欧元 欧",
        u.POUND: "英镑",
        u.YEN: "日元",
        u.TENTH: "毛 角 毛钱 角钱",
        u.CENT: "分 分钱 美分",
        u.MILLISECOND: "毫秒",
        u.SECOND: "秒 秒钟",
        u.MINUTE: "分 分钟",
        u.QUARTER_HOUR: "刻钟",
        u.HOUR: "小时 钟头",
        u.DAY: "天 晚 晚上 夜",
        u.WEEK: "周 星期 礼拜",
        u.MONTH: "月",
        u.YEAR: "年",
        u.MEGABYTE: "兆",
        u.MILLIMETRE: "毫米",
        u.CENTIMETRE: "厘米 公分",
        u.INCH: "寸 英寸",
        u.METRE: "米",
        u.KILOMETRE: "公里 千米",
        u.SQUARE_METRE: "平 平米 平方 平方米",
        u.MILLIGRAM: "毫克",
        u.GRAM: "克",
        u.JIN: "斤",
        u.KILOGRAM: "公斤 千克",
        u.MILLILITRE: "毫升",
        u.LITRE: "升",
        u.DEGREE: "度",
        u.CELSIUS: "摄氏度",
        u.FAHRENHEIT: "华氏度",
        u.PERCENT: "百分点 百分比 个点",
        u.PEOPLE: "人 位 口 口人",
        u.AGE: "岁 周岁",
    }
)
MEASURED = u.by_word(
    {
        u.MONEY: "金额 价格 费用 预算 额度 限额 单价 多少钱 租金 月租 工资 薪资",
        u.TIME: "时长 超时 间隔 多久",
        u.LENGTH: "距离 高度 宽度 身高 半径",
        u.MASS: "重量 体重",
        u.HEAT: "温度",
        u.PEOPLE: "人数",
        u.AGE: "年龄",
    }
)
"""Words that tell what a parameter measures, though not in which unit."""

UNIT_OF = r"(?:单位[为是:]?~?|[(,几]|多少|以){}(?![\u4e00-\u9fff](?<![为计]))|{}数|(?=百分比){}"
"""How a description gives a unit."""

SIGN = r"(?:零下|(?<![正担欺辜胜抱])负)~?"
BELOW_ZERO = r"(?!)"
CURRENCY = r"人民币~?"
BEFORE_UNIT = r"~?(?:个|整)?~?"
NO_UNIT = r"""个?位[子置]|分(?:[\d一二两三四五六七八九十]+[年期次个]|[给成开配])|(?<![个半俩仨])月
    |平[台均时安板]"""
TIMES_AS_MUCH = "倍(?!速)"
OUT_OF = "满分是?~?"
QUARTERS = r"(?!)"
HALF = r"个?半"
TENTHS = r"""(?:(?<=[块米])[\d零一二三四五六七八九]|(?<=[块元米度]))[1-9一二三四五六七八九]
    (?![\d.十百千万毛角分个下起共直]|[a-z])"""
"""As in 三块五 and 一米七五."""
ROUGHLY = r"个?[多来余几](?!少|自)"
THEN_SMALLER = r"[零又]"
COUNTED = r"""~?(?: [个张件份台条次间本瓶杯盒箱包袋只辆套部名双片粒颗支把]
    | [笔页行篇首遍趟组股节门家盏项封座桌顿罐碗束朵根档级倍场副枚棵床幅卷桶顶] | 星(?!期) )"""

SCALES = {"百": 100, "千": 1000, "万": 10**4, "w": 10**4, "亿": 10**8}
SCALE = "[百千万亿w]"

_DIGITS: dict[str, float] = {digit: value for value, digit in enumerate("零一二三四五六七八九十")}
_DIGITS |= {"〇": 0, "两": 2, "俩": 2, "仨": 3, "半": 0.5}
_FIGURE = "[零〇一二两三四五六七八九壹贰叁肆伍陆柒捌玖几]"
_SCALE = "(?:[十拾廿百佰万亿仟]|千(?![克米瓦卡]))"
_WRITTEN = r"(?<![\d.,a-z])\d[\d,]*(?:\.\d+)?"
_SPOKEN = rf"(?:(?:{_FIGURE}|{_SCALE})(?:\d+(?:\.\d+)?)?)+(?:点{_FIGURE}+{_SCALE}?)?"
_NUMERAL = rf"""(?P<percent>百分之~?)?
    (?P<numeral> (?:{_WRITTEN}~?(?={_SCALE}))?{_SPOKEN} | (?<=之){_WRITTEN} | [俩仨]
               | 半(?=个?(?:小时|钟头|天|月|年|分钟|斤|公斤|升|打)) )
    (?P<dozen>打(?![开电算印扫折车给到款]))? (?P<part>分之{_FIGURE}+|折)?
    (?P<tenths>成(?![功本员交人]))?"""
# A numeral is also a syllable of many words: 一下, 十分, 万一, 三明治, 张三.
_NO_NUMBER = r"""
    (?<=[第统唯万同每这那哪上下另])一(?![百千万])
    | (?:(?<=[周拜])|(?<=星期))[一二三四五六](?![十百千万])
    | 一(?:[下些起共直定般样切旦致键律会]|点(?!\w))
  | 十分(?![钟之]) | 千万(?=[别不要记]) | 万一 | 一块儿 | [百千万](?![\d一二两三四五六七八九])
    | 零(?![度元]|$|[^\u4e00-\u9fff]) | [陆伍拾](?![拾佰仟万元])
"""
_SET_TO = "到至为成是要共剩留"
_CLOSES = r"$|[^\u4e00-\u9fff]|[吧了啊呀的就左上以到至和给]"


def numerals(text: str) -> Iterator[Found]:
    """Those that hold a Chinese character."""
    position = 0
    while match := compiled(_NUMERAL).search(text, position):
        (start, position), numeral = match.span(), match["numeral"].replace(" ", "")
        if text.startswith("一半", start):
            yield Found(start, start + 2, "number", Fraction(50), True, (u.PERCENT,))
            continue
        if not match["percent"] and (idiom := compiled(_NO_NUMBER).match(text, start)):
            position = max(idiom.end(), start + 1)
            continue
        value = None if match["part"] else value_of(numeral)
        if match["percent"]:
            value = Fraction(100) if numeral == "百" else value
            yield Found(start, position, "number", value, units=(u.PERCENT,))
        elif match["tenths"]:
            yield Found(start, position, "number", value and value * 10, units=(u.PERCENT,))
        elif match["dozen"] and len(numeral) == 1:
            yield Found(start, position, "number", value and value * 12)
        elif _is_meant(text, start, end := match.end("numeral") if match["dozen"] else position):
            weak = numeral == "一" and text[start - 1 : start] not in ("到", "为", "成", "留", "剩")
            yield Found(start, end, "number", value, weak)


def _is_meant(text: str, start: int, end: int) -> bool:
    if text[start] in "两俩仨半" or (end - start > 1 and compiled(_SCALE).search(text, start, end)):
        return True
    units = "|".join(UNITS)
    if compiled(rf"{COUNTED}|{units}|[a-z%]|[号楼层]|[到至]{_FIGURE}|(?<!一)[大小]").match(
        text, end
    ):
        return True
    opens = not start or text[start - 1] in _SET_TO or text[start - 1].isascii()
    return (opens or end - start > 1) and bool(compiled(_CLOSES).match(text, end))


def value_of(numeral: str) -> Fraction | None:
    if numeral in _DIGITS:
        return Fraction(_DIGITS[numeral])
    if len(numeral) > 40:
        return None
    # Importing cn2an takes longer than all the rest of a command that a rule decides.
    if plain := compiled(r"((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(万?)").fullmatch(numeral):
        return Fraction(plain[1].replace(",", "")) * (10_000 if plain[2] else 1)
    # 三四 and 两三百 are estimates, and 二零二七 is read out digit by digit.
    if compiled(r"^(?!.{3,}$(?<![十百千万亿])).*?[一二两三四五六七八九]{2}").match(
        numeral.split("点")[0]
    ):
        return None
    from cn2an import cn2an

    try:
        return Fraction(str(cn2an(numeral.replace("〇", "零"), "smart")))
    except (ValueError, KeyError, IndexError):
        return None
