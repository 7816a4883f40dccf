export { checkWorkflow, type CheckOptions, type WorkflowReport } from './check-workflow';
export { WORKFLOW_RULES, type Finding, type WorkflowRule } from './workflow-rules';
