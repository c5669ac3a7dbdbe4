import { groupBy } from '../../collections';
import { lazy } from '../../lazy';
import { conversionFunctions } from './conversions';
import { ruleFunctions } from './crd-rules';
import { formatFunctions } from './format';
import { kroFunctions } from './kro';
import { listFunctions } from './lists';
import { networkFunctions } from './network';
import { optionalFunctions } from './optionals';
import type { Overload } from './overload';
import { patternFunctions } from './patterns';
import { quantityFunctions, quantityOfNumberFunctions } from './quantity';
import { semverFunctions } from './semver';
import { stringFunctions } from './strings';
import { timeFunctions } from './time';
import { urlFunctions } from './url';

export type Dialect = 'kro' | 'kubernetes';

const SHARED = [
  conversionFunctions,
  formatFunctions,
  listFunctions,
  networkFunctions,
  optionalFunctions,
  patternFunctions,
  quantityFunctions,
  semverFunctions,
  stringFunctions,
  timeFunctions,
  urlFunctions,
];

function library(...ownFunctions: (() => Overload[])[]): () => ReadonlyMap<string, readonly Overload[]> {
  return lazy(() =>
    groupBy(
      [...SHARED, ...ownFunctions].flatMap((functions) => functions()),
      ({ name }) => name,
    ),
  );
}

const LIBRARIES = { kro: library(kroFunctions, quantityOfNumberFunctions), kubernetes: library(ruleFunctions) };

export function overloadsOf(dialect: Dialect, name: string): readonly Overload[] {
  return LIBRARIES[dialect]().get(name) ?? [];
}

export function functionNames(dialect: Dialect): Iterable<string> {
  return LIBRARIES[dialect]().keys();
}
