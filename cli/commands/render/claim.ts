// One render at a time writes to a folder. Each has a hidden folder there, named for its process, for files on their way.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileFinding, type Finding } from '../../../lib/engine/finding';
import { ENGINE_RULES } from '../../../lib/engine/rules';
import { errorCode } from '../../system/errors';
import { isInside } from '../../system/paths';

/** Releases before this one left no process id in the name. */
const STAGING = /^\.precast-(?:(\d+)-)?\w{6}$/;

export interface Claim {
  readonly folder: string;
  readonly staging: string;
  /** Removes the staging folder, and the folders that were made for it if they are still empty. */
  release(): void;
}

/** Tidies what a killed render left. Of two renders that start together both may be refused, but never neither. */
export function claimFolder(folder: string): Claim | Finding {
  try {
    const created = mkdirSync(resolve(folder), { recursive: true });
    const staging = mkdtempSync(join(folder, `.precast-${process.pid}-`));
    const release = (): void => {
      rmSync(staging, { recursive: true, force: true });
      for (let each = resolve(folder); created !== undefined && isInside(created, each); each = dirname(each)) {
        removeIfEmpty(each);
      }
    };
    const others = readdirSync(folder).filter((name) => STAGING.test(name) && name !== basename(staging));
    const busy = others.find((name) => isRunning(Number(STAGING.exec(name)?.[1])));
    if (busy === undefined) {
      for (const name of others) rmSync(join(folder, name), { recursive: true, force: true });
      return { folder, staging, release };
    }
    release();
    const message = `Another render is writing to this folder. Wait for it to end. If none is running, remove ${join(folder, busy)}.`;
    return fileFinding(ENGINE_RULES.output, message, folder);
  } catch (error) {
    return unwritable(folder, error);
  }
}

/** Rethrows anything but a system error. */
export function unwritable(folder: string, error: unknown): Finding {
  if (errorCode(error) === undefined || !(error instanceof Error)) throw error;
  return fileFinding(
    ENGINE_RULES.output,
    `The folder cannot be written, and is left as it was: ${error.message}.`,
    folder,
  );
}

export function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

/** In a container each run may get the same id, so this process's own was an earlier run's. */
function isRunning(id: number): boolean {
  try {
    return id > 0 && id !== process.pid && process.kill(id, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
