import { startMockImap } from '../../support';
import { receiveContract } from './contract';

receiveContract(startMockImap);
