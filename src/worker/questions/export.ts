import { Topic } from '../services.ts';

export class ExportQuestions extends Topic {}
