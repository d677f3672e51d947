import type { Cue, Topic } from './cues';
import { words } from './words';

/** @param unspaced Chinese, Japanese, Korean and Arabic, where a word is found inside others */
function cue(topic: Topic, weight: number, spaced: string[], unspaced: string[]): Cue {
  return [topic, weight, words(spaced.join('|'), unspaced.join('|'))];
}

/** The words of other languages that point to each topic. Each list goes language by language. */
export const FOREIGN_CUES: Cue[] = [
  cue('wording', 5,
    ['umbenenn*|hei(ß|ss)en|tippfehler|übersetz*', 'renombr*|decir|diga|traduc*', 'renomm*|tradui*|libellé', 'renome*|dizer|traduz*', 'rinomin*', 'переимен*|опечат*|перев(од|еди|ести)*'],
    ['文案|措辞|错别字|改名|改叫|翻译|写成|(改成|改为|换成)"', '文言|翻訳|表記|"に(変|し)', '문구|오타|번역|"(으?로|라고)', 'ترجم|صياغة']),
  cue('wording', 1.5, ['formulier*|texto|texte'], ['改成|改为|英文|中文|文字|提示', '이름|텍스트']),
  cue('action', 5,
    ['(an)?tippen|klick*|drück*', 'al (tocar|pulsar|hacer|presionar)', 'appuy*|cliqu*', 'ao (tocar|clicar)', 'toccando', 'нажати*|нажим*|тап*', 'tıkla*|basınca', 'nhấn|bấm', 'diklik|ditekan'],
    ['点击(?!区域)|点了|点一下|点这|按下|跳转|二次确认', 'タップ(し|す|で|時)|押し?たら|押すと|押した', '누르면|클릭|탭하면|눌렀', 'الضغط|النقر']),
  cue('action', 2.2,
    ['öffn*|bestätig*', 'abr(a|ir|e)|confirma*', 'ouvr*', 'apr(a|ire)', 'откры*|подтвер*'],
    ['打开|确认|弹出|直接', '開[くい]|遷移|確認', '열[어리]|이동|확인', 'يفتح|تأكيد']),
  cue('icon', 2.2,
    ['pfeil|zahnrad', 'icono|flecha', 'icône|flèche', 'ícone|seta', 'icona', 'икон*|значок|стрелк*', 'simge*|ikon*', 'biểu tượng'],
    ['图标|圖示|箭头|齿轮', 'アイコン|矢印', '아이콘|화살표', 'أيقون']),
  cue('shape', 4,
    ['ecken|rund*|abgerundet*|schatten|rahmen|eckig*', 'esquinas?|redond*|sombra|borde', 'coins?|arrondi*|ombre|bordure', 'cantos|arredond*|borda', 'angoli|arrotond*|ombra|bordo', 'скругл*|закругл*|угл(ы|ов)|тень|рамк*|обводк*', 'köşe*', 'bo góc', 'sudut'],
    ['圆角|圓角|圆形|圆一|直角|阴影|投影|边框|描边', '角丸|角[をが]|丸[くみ]|影|枠', '모서리|둥글|그림자|테두리', 'زوايا|حواف|الظل|إطار']),
  cue('background', 4,
    ['hintergrund*', 'fondo', 'fond', 'fundo', 'sfondo', 'фон(а|ом)?|заливк*', 'arka ?plan*', 'nền', 'latar'],
    ['背景|底色|填充', '塗り', '배경', 'خلفي']),
  cue('text-colour', 5, ['textfarbe|schriftfarbe', 'colou?r del texto', 'цвет текста'], ['字体?的?颜色', '文字の?色', '글[자씨] ?색', 'لون (النص|الخط)']),
  cue('text-colour', 1.5, ['lesbar|lesen', 'leer|lee|legible', 'lisible', 'ler|legível', 'чита*'], ['看不清', '読みにく|読みづら|見にく|見えにく', '안 보|읽기']),
  cue('colour', 3,
    ['farbe|blass|hell(er)?|dunk(el|ler)|kontrast|rot|grün|blau|grau', 'claro|oscuro|rojo|verde|azul|gris|contraste|tenue', 'couleur|pâle|clair|foncé|rouge|vert|bleu', 'cor|escuro|vermelho|cinza|apagad*', 'colore|rosso|grigio', 'цвет*|бледн*|тускл*|темнее|светлее|красн*|син(ий|им)|зел[её]н*|сер(ый|ым)', 'ren[kg]*', 'màu', 'warna'],
    ['色|太浅|太淡|太暗|太亮|深一点|对比度', 'カラー|薄[いくす]|濃く|赤|青|グレー', '색|빨간|빨갛|파란|초록|흐[려릿]|연해|진하', 'لون|باهت|أحمر|أخضر|أزرق']),
  cue('text-size', 4.5,
    ['schrift(größe|art)?|fett*', 'negrita|fuente|letra', 'gras|police', 'negrito|fonte', 'grassetto|carattere', 'шрифт*|жирн*', 'yazı|kalın', 'chữ|đậm', 'huruf|tebal'],
    ['字体(?!的?颜色)|字号|字重|加粗|太粗|字太?有?点?[小大]', 'フォント|太字|太すぎ|太く|細く|文字.{0,3}(小さ|大き|サイズ)', '글꼴|폰트|굵|글[자씨] ?(크기|가 ?(너무 )?[작크])', 'الخط|عريض']),
  cue('size', 3,
    ['höher|breiter|höhe|breite|schmal*', 'alto|ancho|altura', 'hauteur|largeur', 'largura', 'altezza', 'высот*|ширин*|шире'],
    ['高度|宽度|太高|太矮|太宽|太窄|高一点|点击区域|不好点', '高さ|幅|押しにく', '높이|너비', 'ارتفاع']),
  cue('scale', 3,
    ['gro(ß|ss)|größer|klein(er)?|(ver)?größe*|winzig', 'grandes?|pequeñ*|tamaño|agrand*', 'grand|petite?s?|taille|gros', 'pequen*|maior|menor|tamanho', 'piccol*', 'больш*|меньше|мелк*|маленьк*|крупн*|размер*|увелич*|уменьш*', 'büyü*|küçü*', 'nhỏ|lớn', 'besar|kecil|perbesar'],
    ['大一[点些]|小一[点些]|[太偏点][大小]|放大|缩小|调大|调小|尺寸', '大き|小さ|サイズ', '크게|작게|크기|작아|커요|키워', 'صغير|كبير|كبّ?ر|صغّ?ر|حجم']),
  cue('padding', 4,
    ['innenabstand|innen|rand', 'relleno|bordes|dentro|interior', 'bords?|intérieur*', 'bordas|interno', 'кра(ю|я|ям)|внутр*'],
    ['内边距|贴边|贴着|边缘|内部|里面|留白', 'パディング|内側|端', '패딩|안쪽|가장자리', 'داخل']),
  cue('gap', 5,
    ['zwischen|aneinander|auseinander', 'entre|juntos|pegad*|separa(ci|d|r)*', 'collée?s?|espacement', 'colad*', 'tra|fra', 'между', 'arası*', 'khoảng cách', 'jarak'],
    ['之间|间距|间隔|間距', '間隔|の間|隙間', '간격|사이', 'بين|مسافة']),
  cue('gap', 2.5, ['abstand|nah|dicht', 'cerca', 'proche', 'perto', 'расстояни*|близко'], ['太近|太远|挨|离|外边距', '近すぎ|くっつ', '붙어']),
  cue('space', 2.5,
    ['eng|platz|luft|gequetscht', 'espacio|apretad*|margen', 'espace|serré*|marge*', 'espaço|apertad*', 'spazio', 'отступ*|тесно', 'boşlu*'],
    ['边距|对齐|太挤|拥挤|太紧|空白', '余白|窮屈|詰', '여백|정렬|답답', 'هامش|هوامش']),
];
