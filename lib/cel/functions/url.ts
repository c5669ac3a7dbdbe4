import { groupBy } from '../../collections';
import { type Budget, CELLS_PER_MAP } from '../runtime/budget';
import { fail } from '../runtime/fault';
import { Atom, BuiltMap } from '../runtime/values';
import { costly, instanceOf, overload, type Overload, STRING } from './overload';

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
const SCHEME_PATH_QUERY = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?(.*))?$/is;
const AUTHORITY_PATH = /^\/\/([^/]*)(.*)$/s;
const NOT_IN_USER = /[^\w.:~!$&'()*+,;=%@-]/;
/** Only what is not ASCII may be escaped in a host, and the "%" before a zone. */
const NOT_IN_HOST = /[ #?\\^`{|}]|%(?!25|[89a-f][\da-f])/i;
const NOT_IN_ESCAPED_PATH = /[^\w.~!$&'()*+,;=:@/%[\]-]/;
const ESCAPED_IN_PATH = /[^\w.~$&+,/:;=@-]/g;
const STEPS_PER_PATH_CHARACTER = 10;
const PORT = /:(\d*)$/;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;

export function urlFunctions(): Overload[] {
  const URL = instanceOf(Url);
  return [
    overload('url', [STRING], parseUrl),
    overload('isURL', [STRING], isRequestUri),
    overload('.getScheme', [URL], ({ parts }) => parts.scheme),
    overload('.getHost', [URL], ({ parts }) => parts.host),
    overload('.getHostname', [URL], ({ parts }) => parts.host.replace(PORT, '').replace(/^\[(.*)\]$/, '$1')),
    overload('.getPort', [URL], ({ parts }) => PORT.exec(parts.host)?.[1] ?? ''),
    overload('.getEscapedPath', [URL], ({ parts }, budget) => escapedPath(parts.path, budget)),
    overload('.getQuery', [URL], ({ parts }, budget) => queryOf(parts.query, budget)),
  ].map((each) => costly(40, each));
}

/** An absolute URL, or an absolute path. Kubernetes reads it twice, and only the second time knows of fragments. */
function parseUrl(text: string): Url {
  const [located = ''] = text.split('#', 1);
  const parts = isRequestUri(text) && !BAD_ESCAPE.test(text.slice(located.length)) ? partsOf(located, true) : undefined;
  return parts ? new Url(text, parts) : fail(`"${text}" is not a URL`);
}

export function isRequestUri(text: string): boolean {
  // eslint-disable-next-line no-control-regex -- Go refuses these, and no other control characters.
  return !/[\x00-\x1f\x7f]/.test(text) && partsOf(text, false) !== undefined;
}

/** With no scheme, `//a/b` is a path in a request, and has the host `a` in a reference. */
function partsOf(text: string, isReference: boolean): UrlParts | undefined {
  const [, written = '', rest = '', query = ''] = SCHEME_PATH_QUERY.exec(text) ?? [];
  const scheme = written.toLowerCase();
  if (text === '*') return { scheme, host: '', path: text, query };
  if (!rest.startsWith('/')) return scheme === '' ? undefined : { scheme, host: '', path: '', query };
  const mayHaveHost = scheme !== '' || (isReference && !rest.startsWith('///'));
  const [authority, path] = mayHaveHost ? splitAuthority(rest) : ['', rest];
  const host = hostOf(authority);
  return host === undefined || BAD_ESCAPE.test(path) ? undefined : { scheme, host, path, query };
}

function splitAuthority(text: string): [authority: string, path: string] {
  const [, authority = '', path = text] = AUTHORITY_PATH.exec(text) ?? [];
  return [authority, path];
}

function hostOf(authority: string): string | undefined {
  const at = authority.lastIndexOf('@');
  const user = authority.slice(0, Math.max(0, at));
  const host = authority.slice(at + 1);
  if (NOT_IN_USER.test(user) || BAD_ESCAPE.test(user) || NOT_IN_HOST.test(host)) return undefined;
  const endsWell = host.startsWith('[') ? /\](?::\d*)?$/.test(host) : !host.includes(':') || PORT.test(host);
  return endsWell ? unescaped(host).toString() : undefined;
}

function unescaped(text: string): Buffer {
  const bytes = Buffer.from(text).toString('latin1');
  return Buffer.from(
    bytes.replace(/%(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  );
}

/** A path that needs no escaping stays as it is written. Any other is escaped anew, and more strictly. */
function escapedPath(path: string, budget: Budget): string {
  budget.spend(STEPS_PER_PATH_CHARACTER * path.length);
  if (!NOT_IN_ESCAPED_PATH.test(path)) return path;
  const escape = (byte: string): string => `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`;
  return unescaped(path).toString('latin1').replace(ESCAPED_IN_PATH, escape);
}

function queryOf(query: string, budget: Budget): BuiltMap {
  budget.allocate(CELLS_PER_MAP + query.length);
  // Go drops a malformed pair. The first "&" keeps the runtime from dropping a leading "?".
  const wellFormed = query.split('&').filter((pair) => !pair.includes(';') && !BAD_ESCAPE.test(pair));
  const groups = groupBy(new URLSearchParams(`&${wellFormed.join('&')}`), ([key]) => key);
  return BuiltMap.of([...groups].map(([key, pairs]) => [key, pairs.map(([, value]) => value)]));
}
