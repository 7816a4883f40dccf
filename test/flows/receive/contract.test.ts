import { startMockImap } from '../../../testkit';
import { receiveContract } from './contract';

receiveContract(startMockImap);
