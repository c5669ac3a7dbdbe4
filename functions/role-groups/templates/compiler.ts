import { entryFor } from '../../../lib/collections';
import { parseHandlebarsTemplate } from '../../../lib/go-template/from-handlebars';
import { parseGoTemplate } from '../../../lib/go-template/parse';
import type { Template } from '../../../lib/go-template/syntax';

export type Dialect = 'go' | 'handlebars';

const PARSERS = { go: parseGoTemplate, handlebars: parseHandlebarsTemplate };

/** Parses each text once in a run: teams copy each other's templates. */
export class Compiler {
  private readonly parsed = { go: new Map<string, Template>(), handlebars: new Map<string, Template>() };

  /** Throws TemplateError. */
  compile(dialect: Dialect, text: string): Template {
    return entryFor(this.parsed[dialect], text, () => PARSERS[dialect](text));
  }
}
