// The bundle's entry. One file is both the command and the library.
import { dispatch } from './dispatch';
import { PROCESS_TERMINAL } from './terminal';

export * from '../index';

if (require.main === module) process.exitCode = dispatch(process.argv.slice(2), PROCESS_TERMINAL);
