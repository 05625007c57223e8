import { Topic } from '../services.ts';

export class LearnQuestions extends Topic {}
