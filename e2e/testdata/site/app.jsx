import { useState } from "react";
import { createRoot } from "react-dom/client";

const post = (path, body) => fetch(path, { method: "POST", body });

function SignIn({ onDone }) {
  const [user, setUser] = useState("");
  const [password, setPassword] = useState("");
  const submit = (event) => {
    event.preventDefault();
    post("/login", `${user}:${password}`).then(onDone);
  };
  return (
    <form onSubmit={submit}>
      <label>
        User <input value={user} onChange={(e) => setUser(e.target.value)} />
      </label>
      <label>
        Password <input type="password" value={password} onChange={(e) => setPassword(e.target.value)} />
      </label>
      <button type="submit" disabled={!user}>
        Submit
      </button>
    </form>
  );
}

function Request() {
  const [title, setTitle] = useState("");
  const [quarter, setQuarter] = useState("Q1");
  const [file, setFile] = useState(null);
  const [sent, setSent] = useState(false);
  const send = async () => {
    await post("/request", `${title} ${quarter} ${await file.text()}`);
    setSent(true);
  };
  return (
    <main>
      <input aria-label="Title" value={title} onChange={(e) => setTitle(e.target.value)} />
      <select aria-label="Quarter" value={quarter} onChange={(e) => setQuarter(e.target.value)}>
        <option>Q1</option>
        <option>Q2</option>
      </select>
      <input aria-label="Data" type="file" onChange={(e) => setFile(e.target.files[0])} />
      <button type="button" disabled={!title || !file} onClick={send}>
        Send
      </button>
      {sent && <a href="/report">Download the report</a>}
    </main>
  );
}

function App() {
  const [signedIn, setSignedIn] = useState(false);
  return signedIn ? <Request /> : <SignIn onDone={() => setSignedIn(true)} />;
}

createRoot(document.getElementById("root")).render(<App />);
