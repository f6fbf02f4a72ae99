"""Prints a page with a table of as many rows as the argument says."""
import sys

print("""<!doctype html><meta charset="utf-8"><title>Ledger</title>
<button onclick="said.textContent = `Added ${++added} times`">Add</button><p role="status" id="said">Added 0 times</p>
<script>
  let added = 0;
  // The title tells when the first frame after the load was drawn.
  const drawn = () => (document.title = `Ledger ${location.search.slice(1)} drawn in ${Math.round(performance.now())} ms`);
  onload = () => requestAnimationFrame(() => setTimeout(drawn));
</script>
<table><tr><th>Order<th>Customer<th>City<th>Amount""")
for n in range(int(sys.argv[1])):
    print(f'<tr><td><a href="/order/{n}">Order {n}</a><td>Customer {n % 97}<td>Oslo<td>{n % 1000}.00')
print("</table>")
