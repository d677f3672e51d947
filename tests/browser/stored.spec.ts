import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { besideApp, putRows } from '../support/database';
import { expect, test } from '../support/reviewer';

// Each folder holds what one format version wrote for the same review. They are never written again.
for (const version of readdirSync('tests/stored')) {
  const stored = (name) => resolve('tests/stored', version, name);

  async function showsTheReview({ page }) {
    const [first, second] = await page.getByRole('article').locator('ul > li:not(li li)').all();
    await expect(first).toContainText(
      /Accepted.*Resolved.*Make the title green.*Which green\?.*The brand green.*It is green.*look changed/s,
    );
    await expect(second).toContainText(/In progress.*More room here/s);
    await first.getByRole('button').first().click();
    await expect(first).toContainText('Total PSS');
    await first.getByRole('button', { name: 'Before and after' }).click();
    for (const name of ['Before', 'After']) {
      await expect
        .poll(() => page.getByRole('img', { name }).evaluate((image) => image.naturalWidth))
        .toBe(1080);
    }
  }

  test(`the database of version ${version} opens whole`, async ({
    page,
    context,
    server,
    open,
  }) => {
    await putRows(
      await besideApp(context, server.url),
      JSON.parse(readFileSync(stored('database.json'), 'utf8')),
    );
    const reviewer = await open(page);
    await reviewer.press('Recover');
    await expect(reviewer.pins).toContainText('An unfinished thought');
    await reviewer.done();
    await expect(page.getByRole('article')).toHaveCount(2);
    await showsTheReview(reviewer);
    await expect(page.getByText('damaged')).toHaveCount(0);
  });

  test(`the bundle of version ${version} opens whole, in the page and the shim`, async ({
    page,
    reviewer,
    agentFor,
  }) => {
    await reviewer.choose('Import bundle', stored('review.fixthis.zip'));
    await expect(page.getByRole('article')).toHaveCount(1);
    await showsTheReview(reviewer);

    const agent = await agentFor();
    expect(
      (await agent.call('import_bundle', { path: stored('review.fixthis.zip') })).problems,
    ).toEqual([]);
    const { items, screens, runtimeEvidence } = await agent.call('read_feedback', {
      includeAll: true,
    });
    expect(items).toMatchObject([
      { status: 'resolved', elementFingerprint: { name: 'Fernway' } },
      { status: 'in_progress' },
    ]);
    if (version !== '1') {
      expect(
        items
          .flatMap(({ marks }) => marks.map(({ kind }) => kind))
          .sort()
          .join(),
      ).toBe('arrow,colour,element,place,wanted,wanted');
      expect(items[0].verifications.at(-1).measurements).toMatchObject([{ outcome: 'met' }]);
      expect(items[1].pictures).toMatchObject([{ width: 40, height: 20 }]);
    }
    expect([screens[0].covers.length, runtimeEvidence.map(({ status }) => status)]).toEqual([
      1,
      Array(4).fill('complete'),
    ]);
  });
}
