-- Drives headless Neovim as a user would: read the finding, take its quick fix,
-- and save.

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), 'gave up waiting for ' .. what)
end

local function edit()
  wait_for('the finding', function() return #vim.diagnostic.get(0) > 0 end)
  for _, found in ipairs(vim.diagnostic.get(0)) do
    io.stdout:write(string.format('line %d: %s\n', found.lnum + 1, found.code))
  end

  vim.ui.select = function(choices, _, take) take(choices[1]) end
  vim.diagnostic.goto_next({ float = false })
  vim.lsp.buf.code_action()
  wait_for('the finding to go', function() return vim.bo.modified and #vim.diagnostic.get(0) == 0 end)
  vim.cmd('write')
end

local worked, why = pcall(edit)
if not worked then
  io.stderr:write(why .. '\n')
end
vim.cmd(worked and 'quitall' or 'cquit')
