import { groupBy } from '../../collections';
import { type Budget, CELLS_PER_MAP } from '../budget';
import { fail } from '../fault';
import { Atom, BuiltMap } from '../values';
import { costly, instanceOf, overload, type Overload, parses, STRING } from './overload';

interface UrlParts {
  readonly scheme: string;
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

class Url extends Atom {
  readonly type = 'kubernetes.URL';
  constructor(
    readonly value: string,
    readonly parts: UrlParts,
  ) {
    super();
  }
}

// Not the runtime's URL class: it drops default ports, lower-cases hosts and resolves "..", and Go does none of that.
const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?/i;
const HOST = /^(?:\[[^\]]*\]|[^\s[\]\\^`{|}]*?)(?::\d*)?$/;
const PORT = /:(\d*)$/;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;

export function urlFunctions(): Overload[] {
  const URL = instanceOf(Url);
  return [
    overload('url', [STRING], parseUrl),
    overload('isURL', [STRING], (text, budget) => parses(() => parseUrl(text), budget)),
    overload('.getScheme', [URL], ({ parts }) => parts.scheme),
    overload('.getHost', [URL], ({ parts }) => parts.host),
    overload('.getHostname', [URL], ({ parts }) => parts.host.replace(PORT, '').replace(/^\[(.*)\]$/, '$1')),
    overload('.getPort', [URL], ({ parts }) => PORT.exec(parts.host)?.[1] ?? ''),
    overload('.getEscapedPath', [URL], ({ parts }) => parts.path),
    overload('.getQuery', [URL], ({ parts }, budget) => queryOf(parts.query, budget)),
  ].map((each) => costly(40, each));
}

/** An absolute URL, or an absolute path. */
export function parseUrl(text: string): Url {
  const [, scheme = '', authority = '', path = '', query = ''] = URL_PARTS.exec(text) ?? [];
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  const badPort = !host.startsWith('[') && host.includes(':') && !PORT.test(host);
  if (
    (scheme === '' && !text.startsWith('/')) ||
    /\p{Cc}/u.test(text) ||
    !HOST.test(host) ||
    badPort ||
    BAD_ESCAPE.test(path)
  ) {
    fail(`"${text}" is not a URL`);
  }
  const escaped = path.startsWith('/')
    ? Buffer.from(path)
        .toString()
        .replace(/[^\w.~!$&'()*+,;=:@/%[\]-]+/g, encodeURIComponent)
    : '';
  return new Url(text, { scheme: scheme.toLowerCase(), host, path: escaped, query });
}

function queryOf(query: string, budget: Budget): BuiltMap {
  budget.allocate(CELLS_PER_MAP + query.length);
  const groups = groupBy(new URLSearchParams(query), ([key]) => key);
  return BuiltMap.of([...groups].map(([key, pairs]) => [key, pairs.map(([, value]) => value)]));
}
