import { Topic } from '../services.ts';

export class EditorQuestions extends Topic {}
