import type { PropertyKind } from '../../../schema/property';
import { words } from './words';

/** `colour`, `scale` and `space` each stand for two properties. What is spoken of decides which. */
export type Topic = PropertyKind | 'colour' | 'scale' | 'space';

const STATE_VERBS =
  'be|have|look|say|read|match|use|stand|feel|sit|line|get|take up|fill|span|pop|stretch|shrink|grow|mention|explain|tell|spell|follow|blend|fit|align|really|probably|not|also|just|only';

/** The words that point to each topic, and how strongly. In English, Chinese, Japanese and Korean, and a few in other languages. */
export const CUES: [Topic, number, RegExp][] = [
  [
    'wording',
    5,
    words(
      'rename|reword*|rephras*|relabel*|wording|typos?|spelling|misspel*|(should|could|to|just|rather) (say|read(?= +["“]))|should read|translat(e|ed|ion)|call (it|this|them)|be called|umbenenn*|renombr*|renomm*|renome*|переимен*|опечат*',
      '문구|오타|文案|文言|措辞|错别字|改名|改叫|翻译|翻訳|表記|번역',
    ),
  ],
  [
    'wording',
    3,
    words(
      'says?|mention*|spell (it |this )?out|abbreviat*|jargon|phras*|grammar|plural|singular|punctuation|full stop|exclamation|capitali[sz]*|(sentence|title|lower|upper)[ -]?case|the words?|wordy|shorten|reads (like|as|oddly|badly)|in (english|chinese|german|spanish|french)|hei(ß|ss)en|decir|diga|dire|dizer',
      '改成["“]|改为["“]|写成|英文|中文|」に|라고',
    ),
  ],
  [
    'wording',
    1.5,
    words(
      'copy|vague|unclear|confusing|cryptic|explain*|friendl*|clearer|too long|technical|caps|tell (the )?users?|change (it |this )?to|means?',
      '改成|改为|이름',
    ),
  ],
  ['wording', 0.7, words('text|label|title|hint|placeholder|message|name', '텍스트|文字|提示')],

  [
    'action',
    5,
    words(
      'tapping|clicking|pressing|toggling|(on|a|one|single|double|long)[ -](tap|click|press)|(when|after|if|once) (i |you |it.s |it is |this is |the user )?(tap|click|press|hit|select|toggl|switch|turn)*|nothing happens|does(n.t| not) do anything|does nothing|take (me|you|the user|us)|ask (me )?(for|to|before|first)|confirmation|tippen|klick*|al (tocar|pulsar|hacer)|ao (tocar|clicar)|appuy*|нажати*',
      '点击|点了|点一下|按下|跳转|二次确认|タップ(し|す|で)|押し?たら|押すと|누르면|클릭|탭하면|눌렀',
    ),
  ],
  [
    'action',
    3.2,
    words(
      `(should(n.t)?|ought to|must)( (also|not|just|only|first|really|probably))* (?!(${STATE_VERBS})\\b)[a-z]+|(make|have|let) (it|this|that|the \\w+)( button| row)? (also )?(open|go|show|close|jump|launch|copy|save|start|toggle|clear)`,
      '应该?(直接|先|同时)?(打开|弹|跳|返回|关闭|进入)|弹出|開く|遷移|이동',
    ),
  ],
  [
    'action',
    2,
    words(
      'opens?|opening|navigat(e|es|ing)|go(es)? (straight |back |directly )?to|jump to|snackbar|toast|haptic|vibrat*|straight away|immediately|öffn*|abr(a|ir|e)|ouvr*|откры*',
      '打开|确认|確認|열',
    ),
  ],

  [
    'icon',
    2.5,
    words(
      'chevron|glyph|symbol*|pictogram|emoji|(outlined?|filled|solid|rounded) (version|variant|icon|one|style)|(different|another|other|better|wrong|new|proper) (icon|image|picture|logo|illustration)|(swap|replace|change) (this |the |that )?(\\w+ )?(icon|image|picture|logo|illustration)',
      '换个?图标|图标换|图标改|换成.*图标|アイコン[をに].*(変|替)|아이콘.*(바꿔|변경|교체)',
    ),
  ],
  ['icon', 1.4, words('icons?|icono|icône|ícone|икон*|значок', '图标|アイコン|아이콘')],
  [
    'icon',
    1.2,
    words(
      'arrow|star|heart|bin|trash|gear|cog|pencil|magnif*|hamburger|(three|3)[ -]dots?|kebab|tick|check ?mark|bell|cross|plus sign|funnel|house|bookmark|pfeil|flecha',
      '箭头|齿轮|矢印|화살표',
    ),
  ],
  [
    'icon',
    0.8,
    words(
      'swap|replace|use an?|instead of|rather than|looks like an?|misleading|suggests?',
      '换成|换个',
    ),
  ],

  [
    'shape',
    4,
    words(
      'corners?|radius|round(er|ed)?|squarer?|squared|pill([ -]shaped?)?(?! (is|should|needs))|circular|(a|perfect) circle|sharp(er)?|boxy|shadows?|elevat*|ecken|rund*|abgerundet*|schatten|esquinas?|redonde*|sombra|coins?|arrondi*|ombre|cantos|arredond*|скругл*|углы|тень',
      '圆角|圆形|直角|阴影|投影|角丸|角を|丸く|影|모서리|둥글|그림자',
    ),
  ],
  [
    'shape',
    3,
    words(
      'borders?|outline|stroke|flat|raised|rahmen|borde|bordure|borda|рамк*|обводк*',
      '边框|描边|枠線?|테두리',
    ),
  ],

  [
    'background',
    4,
    words(
      'backgrounds?(?! (service|task|sync))|bg|(?<!to |should )fill(?! (the|in))|backdrop|hintergrund*|fondo|fond|fundo|фон*',
      '배경|背景|底色|填充',
    ),
  ],
  ['background', 1.2, words('blends?|filled|solid|gradient|transparent|translucent|opaque|tinted')],
  [
    'text-colour',
    5,
    words('(text|font|label|title) colou?r|textfarbe|schriftfarbe', '字体?颜色|文字の?色|글자 ?색'),
  ],
  [
    'text-colour',
    1.5,
    words(
      '(hard|difficult|impossible) to read|(barely|hardly|can.t|cannot) (be )?read*|unreadable|illegible|legib*|readab*|lesbar|lesen|leer|lee|lisible',
      '看不清|読みにく|読みづら|안 보',
    ),
  ],
  [
    'colour',
    3,
    words(
      'colou?r(s|ed|ful)?|tint|contrast|faint|pale|dim|dull|muted|faded?|washed[ -]out|dark(er|en)|light(er|en)(?! (weight|font))|bright(er|en)?|too (light|dark)|(barely|hardly) visible|invisible|disappears|gets lost|accent|red|green|blue|yellow|orange|purple|violet|pink|teal|amber|gold|brown|navy|gr[ae]y(ed|ish)?|black|white(?! ?space)|#[\\da-f]{3,8}|farbe|blass|hell(er)?|dunk(el|ler)|kontrast|rot|grün|blau|grau|couleur|pâle|rouge|vert|bleu|gris|cor|contraste|claro|oscuro|rojo|verde|azul|vermelho|цвет*|бледн*|красн*|сер(ый|ым)',
      '색|빨간|빨갛|파란|초록|흐[려릿]|연해|色|太浅|太淡|太暗|太亮|深一点|对比度|薄[いくす]|濃く|赤|青',
    ),
  ],

  [
    'text-size',
    4.5,
    words(
      'font(?! colou?r)|(semi|extra)?[ -]?bold(er|ed)?|unbold|italics?|typeface|typography|weight|underlined?|\\d+ ?(sp|pt)|(text|type) size|line (height|spacing)|letter[ -]spacing|monospaced?|serif|schrift(größe)?|fett*|negrita|fuente|letra|gras|police|negrito|fonte|шрифт*|жирн*',
      '글꼴|폰트|굵|글[자씨] ?(크기|가 ?(너무 )?[작크])|字体(?!颜色)|字号|加粗|太粗|字太[小大]|フォント|太字|太すぎ|細く|文字.{0,3}(小さ|大き)',
    ),
  ],
  ['text-size', 1.5, words('heavy|heavier|squint*|shout*|loud|emphasi[sz]*|prominen*')],
  [
    'size',
    4.5,
    words(
      '(tap|touch|hit) (target|area)s?|(hard|difficult|fiddly|easier|small) to (tap|hit|press)',
      '点击区域|不好点|难点',
    ),
  ],
  [
    'size',
    3,
    words(
      'tall(er)?|too short|shorter|wide(r|n)?|narrow(er)?|width|height|thick(er)?|slimmer|chunky|höher|breiter|höhe|alto|ancho|altura|hauteur|высот*|ширин*',
      '高度|宽度|太高|太矮|太宽|高一点|高さ|幅|높이|너비',
    ),
  ],
  [
    'scale',
    3,
    words(
      'big(ger)?|large(r)?|small(er)?|tiny|huge|giant|massive|enormous|oversized?|undersized|size[ds]?|shrink|enlarge|scale|bump|dominates?|gro(ß|ss)|größer|klein(er)?|grandes?|pequeñ*|tamaño|grand|petite?|taille|pequen*|maior|menor|больше|меньше|мелк*|крупн*|размер*',
      '크게|작게|크기|작아|커요|키워|大一[点些]|小一[点些]|太大|太小|放大|缩小|调大|调小|尺寸|大き|小さ',
    ),
  ],
  ['scale', 0.8, words('thin(ner)?|\\d+ ?(dp|px)')],

  [
    'padding',
    5,
    words('padding|pad|padded|insets?|innenabstand|relleno', '패딩|内边距|パディング|안쪽'),
  ],
  [
    'padding',
    3,
    words(
      'inside|inner|within|edges?|(to|against|touch(es|ing)?|hugs?|hugging) (the|its) (\\w+.s |\\w+ )?(borders?|sides?|outline)|(room|space) around|left and right|above and below|top and bottom|both sides|indent*|flush|rand|bordes|bords?|кра(ю|я|ям)',
      '贴边|贴着|边缘|内部|里面|留白|内側|端|가장자리',
    ),
  ],
  [
    'gap',
    5,
    words(
      'gaps?|gutters?|(space|spacing|room|distance|air|margin|separation) (in )?between|(close|crammed|squashed|squeezed|packed|stuck|bunched|jammed|closer|tight|run) together|apart|each other|spread|space (them|these|it) out|zwischen|entre|juntos|pegados|между',
      '간격|사이|之间|间距|间隔|間隔|の間|隙間',
    ),
  ],
  [
    'gap',
    2.5,
    words(
      'between|spacing|margins?|separat(e|ion)|closer|too (close|far|near)|(up )?against the|stuck to|glued|(push|move|nudge|pull) (it|this|them|the \\w+)|abstand|separaci*|espacement|расстояни*',
      '太近|太远|挨|离|外边距|近すぎ|붙어',
    ),
  ],
  [
    'gap',
    1,
    words('above|below|under(neath)?|beneath|next to|from the|before|after', '上面|下面|上方|下方'),
  ],
  [
    'space',
    2.5,
    words(
      'space|room|breath*|cramped|crammed|crowded|squeezed|squashed|squished|jammed|tight(en|er)?|dense|airy|loose(r|n)?|whitespace|compact|align(ed|ment)?|cent(er|re)d?|centered|eng|platz|luft|espacio|apretad*|espace|serré*|espaço|отступ*|тесно',
      '여백|정렬|답답|边距|对齐|太挤|拥挤|太紧|空白|余白|窮屈|詰',
    ),
  ],
];
