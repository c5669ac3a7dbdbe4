// The `precast` executable.
import { loadBundle } from './bundle-loader';

const { bundle, files } = loadBundle(__dirname);

void bundle.runCommandLine(process.argv.slice(2)).then((status) => {
  for (const file of files.values()) file.learn();
  // All output has been written, and to take the heap apart would only cost time.
  process.exit(status);
});
