import { mailboxContract } from '../flows/mailbox/contract';
import { readbackContract } from '../readback/contract';
import { NodeHarness } from '../nodes/node-harness';
import { startDovecot } from '../../testkit/real';

const harness = new NodeHarness(() => startDovecot());

describe('Sent Readback on Dovecot', () => readbackContract(harness));
describe('Mailbox on Dovecot', () => mailboxContract(harness));
