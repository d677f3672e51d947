import AxeBuilder from '@axe-core/playwright';

/** What axe finds in the page. It has no frames, so axe need not open a second page to join them. */
export async function accessibilityFaults(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`);
}
