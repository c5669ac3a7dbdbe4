import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';

/** Writes the declarations of an entry point and of just the modules that they refer to. */
export function writeDeclarations(entry: string, outDir: string): void {
  const { config } = ts.readConfigFile('tsconfig.json', (path) => ts.sys.readFile(path)) as { config: unknown };
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const emitting = { noEmit: false, noCheck: true, incremental: false, declaration: true, emitDeclarationOnly: true };
  const program = ts.createProgram([entry], { ...options, ...emitting, rootDir: '.', outDir });
  const modules = new Set([resolve(entry)]);
  for (const path of modules) {
    const source = program.getSourceFile(path);
    if (!source) throw new Error(`${path} is not a module of ${entry}`);
    program.emit(source, (file, text) => {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles) {
        if (!fileName.startsWith('.')) throw new Error(`${file} needs ${fileName}, which users do not have`);
        const { resolvedModule } = ts.resolveModuleName(fileName, path, options, ts.sys);
        modules.add(resolve(resolvedModule?.resolvedFileName ?? fileName));
      }
    });
  }
}
