import { walkXml } from '../../languages/xml';
import { expression, type Expression } from '../../syntax/expression';
import { linked } from '../../syntax/expression-parser';

/** Each element is a call. Its attributes are labelled texts, and its content has no label. */
export function parseXml(source: string): Expression {
  const root = expression('block', '', 1);
  const open = [root];
  walkXml(source, {
    open({ name, line, attributes }) {
      const values = attributes.map((attribute) => {
        const value = expression('text', attribute.value, attribute.line);
        value.label = attribute.name;
        value.labelLine = attribute.line;
        return value;
      });
      const element = expression('call', name, line, values);
      element.endLine = values.at(-1)?.line ?? line;
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    text(text) {
      const element = open.at(-1);
      if (text.trim()) element?.children.push(expression('text', text.trim(), element.line));
    },
    close: () => void (open.length > 1 && open.pop()),
  });
  return linked(root);
}

export function attributeOf(element: Expression, name: string): string | undefined {
  return element.children.find(({ label }) => label === name)?.name;
}

export function childElements(element: Expression): Expression[] {
  return element.children.filter(({ kind }) => kind === 'call');
}

export function contentOf(element: Expression): Expression | undefined {
  return element.children.find(({ kind, label }) => kind === 'text' && label === undefined);
}
