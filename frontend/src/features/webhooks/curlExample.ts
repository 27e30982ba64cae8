/** Reports a result to a `generic` webhook. jq builds the body, so that a log's quotes and line breaks stay text. */
export const curlExample = (url: string): string => String.raw`GATECREW_HOOK_URL='${url}'
body=$(jq -nc --arg commit "$(git rev-parse HEAD)" \
  --arg state failed --arg summary "$(tail -c 8000 test.log)" \
  '{$commit, name: "tests", $state, $summary, at: now}')
signature=$(printf %s "$body" |
  openssl dgst -sha256 -hmac "$GATECREW_HOOK_SECRET" -r | cut -d' ' -f1)
curl --fail-with-body -H "X-Gatecrew-Signature: sha256=$signature" \
  --data-binary "$body" "$GATECREW_HOOK_URL"`
