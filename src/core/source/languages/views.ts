import { viewKey } from '../syntax/outline';
import type { Tokens } from '../syntax/tokens';

/** The views that Kotlin or Java code names: by a binding's field, or a variable that holds a look-up. */
export class ViewNames {
  #ids: Map<string, string> | undefined;

  constructor(readonly tokens: Tokens) {}

  /** The view that the expression before the dot at `dot` stands for. */
  before(dot: number): string | undefined {
    const { tokens } = this;
    let at = dot - 1;
    while (tokens.code(at) === '?' || tokens.code(at) === '!') at--;
    while (tokens.code(at) === ')' && tokens.code(at - 1) === ')') at--;
    if (tokens.code(at) === ')' && tokens.code(at - 3) === 'id')
      return viewKey(tokens.word(at - 1));
    const name = tokens.word(at);
    return name ? viewKey((this.#ids ??= this.#lookUps()).get(name) ?? name) : undefined;
  }

  /** `title = findViewById(R.id.x)`, `val title: TextView by bind(R.id.x)`, `@BindView(R.id.x) TextView title`. */
  #lookUps(): Map<string, string> {
    const { tokens } = this;
    const ids = new Map<string, string>();
    for (let at = tokens.texts.indexOf('id'); at >= 0; at = tokens.texts.indexOf('id', at + 1)) {
      if (!/^R2?$/.test(tokens.code(at - 2))) continue;
      let name = at;
      if (tokens.code(at - 5) === '@') {
        while (name < at + 10 && !/^[;:]$/.test(tokens.code(name + 1))) name++;
      } else {
        while (tokens.line(name) === tokens.line(at) && !/^(=|by|)$/.test(tokens.code(name)))
          name--;
        name -= tokens.code(name - 2) === ':' ? 3 : 1;
      }
      if (tokens.word(name)) ids.set(tokens.word(name), tokens.word(at + 2));
    }
    return ids;
  }
}
