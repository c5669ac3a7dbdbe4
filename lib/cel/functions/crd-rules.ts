// What a CRD's rules have and kro's templates lack.
import { own } from '../../json';
import {
  dns1035LabelFault,
  dnsLabelFault,
  dnsSubdomainFault,
  labelValueFault,
  qualifiedNameFault,
} from '../../kubernetes/names';
import type { Budget } from '../runtime/budget';
import { includesAll, indexIn } from '../runtime/comparison';
import { parseTimestamp } from '../runtime/time';
import { Atom, type CelValue, Optional } from '../runtime/values';
import { decodeBase64 } from './conversions';
import { instanceOf, LIST, type Overload, overload, parses, STRING } from './overload';
import { isRequestUri } from './url';

class NamedFormat extends Atom {
  readonly type = 'kubernetes.NamedFormat';
  constructor(readonly value: string) {
    super();
  }
}

type FormatCheck = (text: string, budget: Budget) => string | undefined;

function asPrefix(check: FormatCheck): FormatCheck {
  return (text, budget) => check(text.replace(/(?<=.)-$/, 'a'), budget);
}

function byParsing(parse: (text: string) => CelValue, fault: string): FormatCheck {
  return (text, budget) => (parses(() => parse(text), budget) ? undefined : fault);
}

export function ruleFunctions(): Overload[] {
  const formats: Readonly<Record<string, FormatCheck>> = {
    dns1123Label: dnsLabelFault,
    dns1123Subdomain: dnsSubdomainFault,
    dns1035Label: dns1035LabelFault,
    dns1123LabelPrefix: asPrefix(dnsLabelFault),
    dns1123SubdomainPrefix: asPrefix(dnsSubdomainFault),
    dns1035LabelPrefix: asPrefix(dns1035LabelFault),
    qualifiedName: qualifiedNameFault,
    labelValue: labelValueFault,
    uri: (text) => (isRequestUri(text) ? undefined : 'is not a URI'),
    uuid: (text) => (/^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text) ? undefined : 'is not a UUID'),
    byte: byParsing(decodeBase64, 'is not base64'),
    date: byParsing((text) => parseTimestamp(`${text}T00:00:00Z`), 'is not a date'),
    datetime: byParsing(parseTimestamp, 'is not a date and time'),
  };
  return [
    overload('sets.contains', [LIST, LIST], includesAll),
    overload('sets.equivalent', [LIST, LIST], (a, b, budget) => includesAll(a, b, budget) && includesAll(b, a, budget)),
    overload('sets.intersects', [LIST, LIST], (a, b, budget) => a.some((element) => indexIn(b, element, budget) >= 0)),
    ...Object.keys(formats).map((name) => overload(`format.${name}`, [], () => new NamedFormat(name))),
    overload('format.named', [STRING], (name) => new Optional(own(formats, name) && new NamedFormat(name))),
    overload('.validate', [instanceOf(NamedFormat), STRING], ({ value }, text, budget) => {
      const fault = formats[value]?.(text, budget);
      return new Optional(fault === undefined ? undefined : [fault]);
    }),
  ];
}
