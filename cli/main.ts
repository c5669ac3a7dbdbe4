import { dispatch } from './dispatch';
import { PROCESS_TERMINAL } from './terminal';

process.exitCode = dispatch(process.argv.slice(2), PROCESS_TERMINAL);
