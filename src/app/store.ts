import { randomUUID } from "node:crypto";
import { createWriteStream, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CutlineError, quote } from "../data/error.js";
import { cannotWrite } from "../sources/write.js";
import type { Held } from "./protocol.js";

export interface Folder extends Held {
  path: string;
  /** The id of the rows that it was made from. It goes when they do. */
  source?: string;
}

/** Windows holds a killed process's files for a moment. */
const REMOVAL = { recursive: true, force: true, maxRetries: 5 };
/** At four bytes a letter, this is within every file system's limit. */
const LONGEST_NAME = 60;

/** A file keeps its name, for messages and the command, less whatever could make it a path, a pattern or a device. */
export function safeName(name: string): string {
  const plain = name.replace(/[\\/:*?"<>|\p{Cc}]|[. ]$|^-?$/gu, "_");
  const short = Buffer.byteLength(plain) > 4 * LONGEST_NAME ? [...plain].slice(-LONGEST_NAME).join("") : plain;
  return short.replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_");
}

/** Uploads and results, in a temporary folder that only this user can enter. */
export class Store {
  private readonly root: string;
  private readonly folders = new Map<string, Folder>();

  constructor() {
    try {
      this.root = mkdtempSync(join(tmpdir(), "cutline-app-"));
    } catch (error) {
      throw cannotWrite(join(tmpdir(), "cutline-app"), error as Error);
    }
  }

  create(source?: string): Folder {
    const id = randomUUID();
    const folder = { id, names: [], path: join(this.root, id), source };
    mkdirSync(folder.path);
    this.folders.set(id, folder);
    return folder;
  }

  get(id: string): Folder {
    const folder = this.folders.get(id);
    if (folder) return folder;
    throw new CutlineError("bad-file", "The app no longer holds that file. Open it again.");
  }

  /** A folder that lacks one of its files is of no use, so a failure removes it. */
  async add(folder: Folder, given: string, content: Readable): Promise<void> {
    const name = safeName(given);
    try {
      await pipeline(content, createWriteStream(join(folder.path, name), { flags: "wx" }));
      folder.names.push(name);
    } catch (error) {
      await this.remove(folder.id);
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw cannotWrite(`A copy of ${name}`, error as Error);
      throw new CutlineError("bad-file", `Two of the files are named ${quote(name)}. Rename one of them.`);
    }
  }

  async remove(id: string): Promise<void> {
    const going = [...this.folders.values()].filter((folder) => folder.id === id || folder.source === id);
    for (const folder of going) this.folders.delete(folder.id);
    await Promise.all(going.map(({ path }) => rm(path, REMOVAL)));
  }

  readonly removeAll = (): void => rmSync(this.root, REMOVAL);
}
