import { testCases } from '../testing/cases.ts';

testCases('standard.jsonl', ({ topic }) => topic !== 'around-joins-windows');
testCases('flink.jsonl');
