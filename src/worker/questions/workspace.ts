import { Topic } from '../services.ts';

export class WorkspaceQuestions extends Topic {}
