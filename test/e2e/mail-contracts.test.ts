import { mailboxContract } from '../mailbox/contract';
import { readbackContract } from '../readback/contract';
import { Office } from '../support/office';
import { startDovecot } from './support';

const office = new Office(() => startDovecot());

describe('Sent Readback on Dovecot', () => readbackContract(office));
describe('Mailbox on Dovecot', () => mailboxContract(office));
