import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone';
import { settingsSchema } from '../functions/settings-schema';

/** The settings check as plain code, so that no run pays for loading ajv and compiling a schema. */
export function compileSettingsValidator(): string {
  const ajv = new Ajv({ allErrors: true, verbose: true, strictTypes: false, code: { source: true } });
  return standaloneCode(ajv, ajv.compile(settingsSchema()));
}
