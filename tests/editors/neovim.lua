-- Edits a.mm as a user would, through Neovim's own client, and writes what it saw to seen.json.
local seen = {}

local function wait_for(condition)
  assert(vim.wait(120000, condition, 10), 'the server did not answer')
end

local function ask(method, line, column)
  vim.api.nvim_win_set_cursor(0, {line, column})
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  return vim.lsp.buf_request_sync(0, method, params, 120000)[1].result
end

local function line_has(number, text)
  return function() return vim.fn.getline(number):find(text, 1, true) ~= nil end
end

local function edit()
  local client = vim.lsp.start_client({cmd = {vim.env.MM, 'lsp'}, root_dir = vim.fn.getcwd()})
  vim.lsp.buf_attach_client(0, client)
  wait_for(function() return #vim.diagnostic.get(0) > 0 end)
  local problem = vim.diagnostic.get(0)[1]
  seen.underlined = vim.fn.getline(problem.lnum + 1):sub(problem.col + 1, problem.end_col)

  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.api.nvim_win_set_cursor(0, {problem.lnum + 1, problem.col})
  vim.lsp.buf.code_action()
  wait_for(function() return #vim.diagnostic.get(0) == 0 end)

  vim.api.nvim_win_set_cursor(0, {2, 7})
  vim.lsp.buf.rename('reach')
  wait_for(line_has(4, 'reach'))

  local format = vim.lsp.buf.format or vim.lsp.buf.formatting
  format()
  wait_for(line_has(4, '  print'))

  seen.text = table.concat(vim.fn.getline(1, '$'), '\n')
  seen.hover = ask('textDocument/hover', 6, 3).contents.value
  seen.completions = vim.tbl_map(function(item) return item.label end,
                                 ask('textDocument/completion', 6, 4).items)

  vim.api.nvim_win_set_cursor(0, {5, 3})
  vim.lsp.buf.definition()
  wait_for(function() return vim.fn.expand('%:t') == 'moves.mm' end)
  seen.definition = vim.fn.getline('.')
end

local is_done, why = pcall(edit)
seen.failure = not is_done and why or nil
vim.fn.writefile({vim.fn.json_encode(seen)}, 'seen.json')
vim.cmd('qall!')
