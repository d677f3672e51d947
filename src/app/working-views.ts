/** All that the welcome screen does without. Review.svelte loads it when work is about to begin. */
export { default as AgentButton } from './features/agent/AgentButton.svelte';
export { default as Recovery } from './features/annotate/Recovery.svelte';
export { default as ConditionsBanner } from './features/conditions/ConditionsBanner.svelte';
export { default as LivePhone } from './features/connect/LivePhone.svelte';
export { default as ReplayBanner } from './features/connect/ReplayBanner.svelte';
export { default as HandoffBar } from './features/handoff/HandoffBar.svelte';
export { default as Guide } from './features/help/Guide.svelte';
export { default as Overview } from './features/overview/Overview.svelte';
export { default as Workbench } from './Workbench.svelte';
