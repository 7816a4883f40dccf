import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { lastWordContract } from './last-word-contract';
import { promiseContract } from './promise-contract';

// Nothing here needs to reach a disk.
const parent = fs.existsSync('/dev/shm') ? '/dev/shm' : os.tmpdir();
const scratch = fs.mkdtempSync(path.join(parent, 'safe-reply-promises-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

let folders = 0;
const fresh = async () => ({ folder: path.join(scratch, String(++folders)) });

describe('promises', () => promiseContract(fresh));
describe('last word', () => lastWordContract(fresh));
