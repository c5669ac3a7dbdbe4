// YAML as text, in the style that people write it.

export const indent = (text, width) => text.replace(/^/gm, ' '.repeat(width));
export const documents = (texts) => `${texts.join('\n---\n')}\n`;

// Enough for the fleet's own data, in which no string needs quotes.
export function toYaml(value) {
  if (Array.isArray(value)) {
    return value.map((item) => `- ${indent(toYaml(item), 2).trimStart()}`).join('\n');
  }
  if (typeof value !== 'object') return String(value);
  const entry = ([key, child]) =>
    typeof child === 'object' ? `${key}:\n${indent(toYaml(child), 2)}` : `${key}: ${child}`;
  return Object.entries(value).map(entry).join('\n');
}
