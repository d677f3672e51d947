export type Intent = 'wording' | 'colour' | 'background' | 'typography' | 'spacing';

// English words match whole, so that "centered" is not red. The other languages have no such trap.

const REWORDS =
  /\b(rename|reword|rephrase|wording|typo|spelling|misspel\w+|should (say|read)|translat(e|ion)|call (it|this))\b|문구|오타|文案|文言/i;
const MENTIONS_TEXT =
  /\b(copy|text|label|title|says?|change (it |this )?to|should be)\b|텍스트|이름|文字|改成|改为/i;
const RESIZES =
  /\b(bigger|larger|smaller|tiny|too (big|small|large)|size)\b|크게|작게|크기|大一点|小一点/i;

const LOOKS: [Intent, RegExp][] = [
  ['background', /\b(background|fill|backdrop)\b|배경|背景/i],
  [
    'colour',
    /\b(colou?r(s|ed)?|tint|contrast|faint|darker|lighter|red|green|blue|yellow|orange|purple|pink|gr[ae]y|black|white)\b|#[\da-f]{3,8}\b|색|빨간|파란|초록|色/i,
  ],
  [
    'typography',
    /\b(font|bold(er)?|italic|typeface|typography|weight|underlined?|\d+ ?sp)\b|글꼴|폰트|굵게|글자 ?크기|字体|字号|加粗|フォント/i,
  ],
  [
    'spacing',
    /\b(margins?|padding|gaps?|spacing|space|indent|align(ed|ment)?|cent(er|re)d?|centered|\d+ ?dp|taller|shorter|wider|narrower|width|height|top|bottom)\b|여백|간격|패딩|정렬|间距|边距|对齐|余白/i,
  ],
];

/**
 * What a request is about, by its words. The new text that it gives says nothing about that.
 * @param onText whether the target is a text, whose size is a matter of type
 */
export function intentsOf(comment: string, onText = false): Intent[] {
  const unquoted = comment.replace(/"[^"]*"|“[^”]*”|「[^」]*」|(?<!\w)['‘][^'’]+['’](?!\w)/g, ' ');
  const rewords = REWORDS.exec(unquoted);
  // After "rename to", the rest of the sentence is the new text.
  const request = rewords
    ? unquoted.slice(0, rewords.index) +
      unquoted.slice(rewords.index).replace(/^.*?(?:[.;\n]|, and |$)/s, ' ')
    : unquoted;

  const found = new Set(LOOKS.filter(([, words]) => words.test(request)).map(([intent]) => intent));
  if (found.has('background')) found.delete('colour');
  if (RESIZES.test(request) && !found.has('typography') && !found.has('spacing')) {
    found.add(onText || /\b(text|label|title)\b/i.test(request) ? 'typography' : 'spacing');
  }
  // "Make the text red" is about colour alone.
  const wording =
    rewords || (found.size === 0 && (unquoted !== comment || MENTIONS_TEXT.test(request)));
  return wording ? ['wording', ...found] : [...found];
}
