export type Intent = 'wording' | 'colour' | 'background' | 'typography' | 'spacing';

/** English words match whole, so that "centered" is not red. Korean, Chinese and Japanese have no such trap. */
const INTENTS: [Intent, RegExp][] = [
  ['background', /\b(background|fill|backdrop)\b|배경|背景/i],
  [
    'colour',
    /\b(colou?r(s|ed)?|tint|contrast|faint|darker|lighter|red|green|blue|yellow|orange|purple|pink|gr[ae]y|black|white)\b|#[\da-f]{3,8}\b|색|빨간|파란|초록|色/i,
  ],
  [
    'typography',
    /\b(font|bold(er)?|italic|typeface|typography|weight|underlined?|\d+ ?sp|text size)\b|글꼴|폰트|굵게|글자 ?크기|字体|字号|加粗|フォント/i,
  ],
  [
    'spacing',
    /\b(margins?|padding|gaps?|spacing|space|indent|align(ed|ment)?|cent(er|re)d?|centered|\d+ ?dp|taller|shorter|wider|narrower|width|height|bigger|larger|smaller)\b|여백|간격|패딩|정렬|间距|边距|对齐|余白/i,
  ],
  [
    'wording',
    /\b(rename|reword|rephrase|wording|copy|text|label|title|typo|spelling|says?|reads?|translat(e|ion)|call (it|this))\b|문구|텍스트|오타|이름|文案|文字|改成|改为|文言/i,
  ],
];

/** What a request is about, by its words. What it quotes is the new text, and says nothing about that. */
export function intentsOf(comment: string): Intent[] {
  const unquoted = comment.replace(/"[^"]*"|“[^”]*”|「[^」]*」/g, ' ');
  const found = INTENTS.filter(([, words]) => words.test(unquoted)).map(([intent]) => intent);
  // "Make the text red" is about colour alone.
  const looks = found.filter(
    (intent) => intent !== 'wording' && !(intent === 'colour' && found.includes('background')),
  );
  if (looks.length > 0) return looks;
  return found.length > 0 || unquoted !== comment ? ['wording'] : [];
}
